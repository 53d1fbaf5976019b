"""Times a trace of each of some interfaces with pynetbox. Reads its job as JSON and prints the seconds."""

import json
import sys
import time

import pynetbox

job = json.load(sys.stdin)
ports = list(pynetbox.api(job["url"], token=job["token"]).dcim.interfaces.filter(id=job["ids"]))

start = time.perf_counter()
traces = [port.trace() for port in ports]
seconds = time.perf_counter() - start
assert len(traces) == len(job["ids"]) and all(traces)
print(seconds)
