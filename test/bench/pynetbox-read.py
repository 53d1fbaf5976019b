"""Times one whole read with pynetbox. Reads its job as JSON and prints the seconds and the distinct rows."""

import json
import sys
import time

import pynetbox

job = json.load(sys.stdin)
netbox = pynetbox.api(job["url"], token=job["token"], **job["options"])
app, name = job["endpoint"].split(".")
endpoint = getattr(getattr(netbox, app), name)

start = time.perf_counter()
rows = list(endpoint.filter(limit=1000, **job["query"]))
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "rows": len({row.id for row in rows})}))
