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
    "Jeffreys prior": "The prior that is proportional to the square root of the Fisher information.",
    "Fisher information": "How sharply one observation tells a value of the parameter from its neighbours.",
    "Jacobian": "How much a change of scale stretches each small interval; a density must make up for it.",
    "Invariance": "Giving the same beliefs whichever scale a rule is applied on.",
    "KL divergence": "KL(P ‖ Q) is the average log-likelihood ratio for P against Q when P is true.",
    "Fisher–Rao distance": "The length of the shortest path, with each step in standard errors of one observation.",
    "Geodesic": "The shortest path between two distributions that stays inside the model.",
    "Curvature": "How far circles differ from flat ones: shorter on a sphere (+), longer on a saddle (−).",
    "Hessian": "The matrix of second derivatives. That of KL, at its minimum, is the Fisher information.",
    "Normal coordinates": "A map centred on one point that keeps every distance and direction from it true.",
}
