"""One line of help for each term. A view lists the ones that it uses."""

GLOSSARY = {
    "Prior": "What you believe about the parameter before you see the data.",
    "Posterior": "What you believe afterwards: prior × likelihood, rescaled to area 1.",
    "Likelihood": "How probable the data are at each value of the parameter.",
    "MLE": "The maximum-likelihood estimate: the value that makes the data most probable.",
    "Credible interval": "A range that holds the parameter with the stated probability.",
    "Equal tails": "The credible interval that leaves the same probability on each side.",
    "HDI": "The highest-density interval: the shortest credible region. It can have several pieces.",
    "Strength": "How much data a prior is worth.",
    "Prior's share": "The prior's part of the weight in the posterior mean; the MLE has the rest.",
    "Improper": "Having infinite area, so that it cannot be scaled into a probability distribution.",
}
