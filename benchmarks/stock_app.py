"""The first page as a stock Streamlit app: stock sliders, scipy.stats, go.Figure and default settings."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy import stats

n = st.sidebar.slider("Trials n", 0, 100, 10)
k = min(n, st.sidebar.slider("Successes k", 0, 100, 7))
x = np.linspace(0, 1, 200)
figure, rows = go.Figure(), []
for letter, (a, b) in zip("ABCD", [(1.0, 1.0), (5.0, 5.0), (2.0, 5.0), (10.0, 2.0)], strict=True):
    a = st.sidebar.slider(f"Prior {letter} Shape α", 0.1, 20.0, a, 0.1)
    b = st.sidebar.slider(f"Prior {letter} Shape β", 0.1, 20.0, b, 0.1)
    prior, posterior = stats.beta(a, b), stats.beta(a + k, b + n - k)
    figure.add_scatter(x=x, y=prior.pdf(x), name=f"Prior {letter}", line={"dash": "dash"})
    figure.add_scatter(x=x, y=posterior.pdf(x), name=f"Posterior {letter}")
    low, high = posterior.interval(0.95)
    summaries = {"Mean": posterior.mean(), "Median": posterior.median(), "Sd": posterior.std()}
    rows.append({"Prior": f"Beta({a:g}, {b:g})", **summaries, "Low": low, "High": high})
if n:
    figure.add_vline(k / n, annotation_text="MLE")
st.plotly_chart(figure)
st.table(rows)
