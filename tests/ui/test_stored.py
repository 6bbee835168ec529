"""What users have stored must keep opening. Add to these samples; never change one."""

import pytest

from bayes_ui import link
from bayes_ui.views import OPTIONS, VIEWS
from tests.ui.frames import scenario

LINKS = [
    "n=10&k=7&prior=Ann+%26+Bo:beta(1,1)&prior=jeffreys&prior=haldane&prior=logitnormal(0,3)&weights=1,2,3,4",
    "n=5&k=1&prior=mixture([pointmass(0.5),truncated(beta(1,1),0.5,1)],[0.25,0.75])&part=2",
    "model=poisson&total=11&exposure=4&prior=gamma(10,2)&between=10,15&future=3&per=1&predict=prior",
    "model=exponential&events=2&time=5&prior=uniform&against=best&bf=log&evidence=null&null=0.4&support=2",
    "model=normalmean&n=4&mean=-1.5&sigma=2&prior=normal(0,3)&form=quantiles&levels=25,75&projector=1",
    "model=normalsample&n=4&mean=1&sd=2&prior=normalinversegamma(0,1,3,8)&component=2&first=0,1&second=4,1",
    "model=multinomial&counts=1,2&name=Yes&name=No&prior=dirichlet(1,2)&layout=panels&selected=B&zoom=full",
    "data=HHTH&prior=uniform&at=2&batches=2&logn=1&order=3&sequence=factor&threshold=3&tolerance=0.2",
    "true=hidden&size=50&prior=uniform&guess=0.4&pointnull=1&reveal=7&seed=7",
    "n=9&k=2&prior=uniform&bands=4&belief=uniform&exponent=3&jeffreys=routes&marker=0.3&scale=logit&slip=1",
    "n=9&k=2&prior=uniform&imagined=50&information=coverage&interval=hdi&mass=0.9&method=wilson&probe=0.4",
    "n=9&k=2&prior=uniform&along=0.2&geometry=circles&normalised=1&radius=1&spacing=0.1&supposed=0.3&turn=5",
    "n=6&k=1&prior=uniform&corners=2,1:10,5&ignorance=1&imprecise=cdf&means=0.2,0.6&plane=mean&set=walley",
    "n=6&k=1&prior=uniform&logits=0.5,0:1,1&range=0.4,0.6&strengths=2,9",
    "model=poisson&total=6&exposure=2&prior=gamma(2,1)&next=3",
]


@pytest.mark.parametrize("stored", LINKS)
def test_a_stored_link_opens_whole(stored):
    assert link.write(scenario(stored)) == stored


def test_every_key_has_a_sample():
    assert set(OPTIONS) <= {pair.partition("=")[0] for stored in LINKS for pair in stored.split("&")}


@pytest.mark.parametrize(
    ("page", "titles"),
    [
        ("compare", "Posterior|Mean|Median|Mode|Sd|95% interval|Prior's share"),
        ("sequence", "Posterior|Mean|95% interval"),
        ("predict", "Mean|Sd|95% interval|Plug-in (MLE)"),
        ("evidence", "Evidence|BF₁₀ against the rest|Prior weight|Posterior weight"),
        ("jeffreys", "Height|Median|Scale of q|Scale of p"),
        ("information", "KL divergence|Cross-entropy|Entropy|Fisher information|MLE|Candidate"),
        ("geometry", "Distance d|KL(from ‖ to)|KL(to ‖ from)|P to Q"),
        ("imprecise", "Lower|Upper|Mean|Variance|P(next is a success)"),
    ],
)
def test_lessons_can_still_quote_these_rows_and_columns(page, titles):
    table = VIEWS[page].draw(scenario("")).tables[0]
    assert set(titles.split("|")) <= {*table.columns, *(row.cells[0] for row in table.rows)}
