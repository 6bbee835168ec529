"""The container's health check. It follows the port and the sub-path that the environment gives Streamlit."""

import os
import sys
from http.client import HTTPConnection

base = f"/{os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/')}".rstrip("/")
server = HTTPConnection("127.0.0.1", int(os.environ["STREAMLIT_SERVER_PORT"]), timeout=4)
server.request("GET", f"{base}/_stcore/health")
sys.exit(server.getresponse().status != 200)
