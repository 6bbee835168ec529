"""Small classic data sets. Where a source gives only counts, no order of observation is made up."""

from dataclasses import dataclass

from bayes_core import Dirichlet, Gamma, Normal, NormalInverseGamma
from bayes_core.belief import Belief
from bayes_core.model import Model
from bayes_core.models import Binomial, Exponential, Multinomial, NormalMean, NormalSample, Poisson
from bayes_core.reading import Reading
from bayes_core.typed import parse_sequence


@dataclass(frozen=True)
class Dataset:
    title: str
    story: str
    source: str
    start: Model  # the totals, or the model before `sequence` is observed
    sequence: str = ""  # the observations in the source's order, as they would be typed
    priors: tuple[Belief, ...] = ()  # on the scale of these data; made up for teaching

    @property
    def reading(self) -> Reading:
        return parse_sequence(self.sequence, self.start)

    @property
    def data(self) -> Model:
        return self.start.observe(self.reading.values) if self.sequence else self.start


_GEHAN = "Gehan (1965), Biometrika 52, 203–233, as given in the R package MASS (gehan)."
_WEEKLY = Gamma(1, 10), Gamma(10, 100), Gamma(5, 200)
_MICHELSON = "Michelson (1882), as given in R's datasets package (morley)."

DATASETS = {
    "laplace": Dataset(
        "Laplace's births",
        "241,945 girls and 251,527 boys were born in Paris from 1745 to 1770. A success is a girl.",
        "Laplace, as given in Gelman et al., Bayesian Data Analysis.",
        Binomial(n=241_945 + 251_527, k=241_945),
    ),
    "horsekicks": Dataset(
        "Deaths by horse kick",
        "In 200 corps-years of the Prussian army, there were 0, 1, 2, 3 and 4 deaths by horse or mule kick "
        "109, 65, 22, 3 and 1 times.",
        "Von Bortkiewicz (1898), as given in the R package vcd (HorseKicks).",
        Poisson(total=65 + 2 * 22 + 3 * 3 + 4, exposure=200),
        priors=(Gamma(1, 1), Gamma(20, 20), Gamma(30, 100)),
    ),
    "gehan-treated": Dataset(
        "Leukaemia remission, treated",
        "Weeks of remission of 21 patients given 6-mercaptopurine. Twelve times are censored.",
        _GEHAN,
        Exponential(),
        "10 7 32+ 23 22 6 16 34+ 32+ 25+ 11+ 20+ 19+ 6 17+ 35+ 6 13 9+ 6+ 10+",
        _WEEKLY,
    ),
    "gehan-control": Dataset(
        "Leukaemia remission, controls",
        "Weeks of remission of the 21 controls in the same trial. No time is censored.",
        _GEHAN,
        Exponential(),
        "1 22 3 12 8 17 2 11 8 12 2 5 4 15 8 23 5 11 4 1 8",
        _WEEKLY,
    ),
    "michelson-1": Dataset(
        "Michelson's speed of light, first experiment",
        "Twenty measurements from 1879, in km/s less 299,000. σ is taken as 105, their standard deviation.",
        _MICHELSON,
        NormalMean(sigma=105),
        _FIRST := "850 740 900 1070 930 850 950 980 980 880 1000 980 930 650 760 810 1000 1000 960 960",
        (Normal(800, 200), Normal(750, 30), Normal(1000, 50)),
    ),
    "michelson": Dataset(
        "Michelson's speed of light",
        "All 100 measurements from 1879, in km/s less 299,000.",
        _MICHELSON,
        NormalSample(),
        f"{_FIRST} "
        "960 940 960 940 880 800 850 880 900 840 830 790 810 880 880 830 800 790 760 800 "
        "880 880 880 860 720 720 620 860 970 950 880 910 850 870 840 840 850 840 840 840 "
        "890 810 810 820 800 770 760 740 750 760 910 920 890 860 880 720 840 850 850 780 "
        "890 840 780 810 760 810 790 810 820 850 870 870 810 740 810 940 950 800 810 870",
        (NormalInverseGamma(800, 0.5, 2, 10_000), NormalInverseGamma(750, 20, 10, 25_000)),
    ),
    "mendel": Dataset(
        "Mendel's peas",
        "556 peas from a cross in two traits, for which Mendel's theory gives the ratio 9 : 3 : 3 : 1.",
        "Mendel (1866), in the counts that textbooks quote.",
        Multinomial(
            (315, 108, 101, 32), ("Round yellow", "Round green", "Wrinkled yellow", "Wrinkled green")
        ),
        priors=(Dirichlet((1, 1, 1, 1)), Dirichlet((90, 30, 30, 10)), Dirichlet((40, 40, 40, 40))),
    ),
}
