"""Times one read of all interfaces with pynautobot. Reads its job as JSON and prints the seconds and the distinct rows."""

import json
import sys
import time

import pynautobot

job = json.load(sys.stdin)
nautobot = pynautobot.api(job["url"], token=job["token"], threading=True, max_workers=4)

start = time.perf_counter()
rows = nautobot.dcim.interfaces.filter(limit=1000, depth=0, sort="id", exclude_m2m=True)
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "rows": len({row.id for row in rows})}))
