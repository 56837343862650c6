"""Runs each argument as a cell in a Jupyter kernel, and prints the outputs of each as JSON."""

import json
import sys

from jupyter_client import KernelManager

manager = KernelManager(transport="ipc", ip="kernel")
manager.start_kernel()
client = manager.client()
cells = []


def keep(message):
    kind, content = message["msg_type"], message["content"]
    if kind == "stream":
        cells[-1][kind] = cells[-1].get(kind, "") + content["text"]
    elif kind == "error":
        cells[-1][kind] = f"{content['ename']}: {content['evalue']}"
    elif "data" in content:
        cells[-1][kind] = content["data"]


try:
    client.start_channels()
    client.wait_for_ready(timeout=120)
    for cell in sys.argv[1:]:
        cells.append({})
        client.execute_interactive(cell, output_hook=keep, stop_on_error=False, timeout=120)
finally:
    manager.shutdown_kernel(now=True)
print(json.dumps(cells))
