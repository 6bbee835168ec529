"""Links that cover every model, every kind of prior, and the edges of the data."""

import bayes_core as bc

KINDS = (
    "prior=pointmass(0.5)&prior=truncated(beta(1,1),0.5,1)&prior=logitnormal(0,3)"
    "&prior=mixture([beta(6,14),beta(14,6)],[1,1])&prior=mixture([pointmass(0.5),beta(1,1)],[1,1])"
)
PRESETS = "prior=uniform&prior=jeffreys"
LINKS = [
    *(f"model={key}" for key in bc.MODELS),
    *(f"model={key}&{PRESETS}" for key in bc.MODELS),
    f"n=10&k=7&{KINDS}&interval=hdi&range=0.4,0.6",
    f"n=10000&k=1000&{KINDS}",
    f"n=0&k=0&{PRESETS}&prior=haldane",
    f"n=10&k=0&{PRESETS}&prior=haldane&prior=pointmass(1)",
    "n=1e12&k=7e11&prior=beta(0.001,0.001)&prior=beta(1e13,1e13)",
    "model=poisson&total=0&exposure=2&prior=pointmass(3)&prior=truncated(gamma(2,1),1,4)&prior=jeffreys",
    "model=exponential&events=0&time=5&prior=mixture([gamma(2,1),gamma(20,3)],[1,3])&prior=jeffreys",
    "model=normalmean&n=50&mean=1000000000.5&sigma=1&prior=normal(1e9,2)&prior=uniform",
    "model=normalmean&n=0&prior=mixture([pointmass(0),normal(0,1)],[1,1])&prior=uniform",
    f"model=normalsample&n=1&mean=3&sd=0&{PRESETS}&prior=normalinversegamma(0,1,2,2)&component=2",
    f"model=multinomial&counts=0,0,4&{PRESETS}&prior=haldane",
    "model=multinomial&counts=3,5&prior=dirichlet(2,2)",
    f"model=multinomial&counts={','.join(map(str, range(20)))}&component=20",
    "n=3&k=1&prior=%22%27%5C%0Aimport+os+%7B0%7D:beta(2,2)&prior==1%2B1:jeffreys",
]
