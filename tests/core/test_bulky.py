"""Beliefs that live on, as they do in a server's caches, must not each hold a quadrature table."""

import bayes_core as bc
from bayes_core import bulky


def test_an_old_table_is_dropped_and_comes_back_the_same(monkeypatch):
    monkeypatch.setattr(bulky, "KEPT", 3)
    monkeypatch.setattr(bulky, "_FILLED", bulky.deque())
    beliefs = [bc.LogitNormal(0, 1).update(bc.Binomial(20, k)) for k in range(8)]
    before = [belief.cdf(0.3) for belief in beliefs]
    assert ["_table" in vars(belief) for belief in beliefs] == [False] * 5 + [True] * 3
    assert [belief.cdf(0.3) for belief in beliefs] == before
