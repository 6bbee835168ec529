ARG BASE_IMAGE=python:3.13-slim
FROM ${BASE_IMAGE}

ENV PATH=/opt/priorlab/bin:$PATH
COPY requirements.txt /src/
RUN python3 -m venv /opt/priorlab && pip install --no-cache-dir -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src && mkdir /lessons

ENV HOME=/tmp \
    PRIORLAB_LESSONS=/lessons \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_PORT=8501 \
    STREAMLIT_SERVER_HEADLESS=true \
    OPENBLAS_NUM_THREADS=1
USER 10001:10001
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "/src/deploy/health.py"]
CMD ["priorlab"]
