"""Times the queries of a job file on Spark. Started by spark.mjs."""

import json
import sys
import time

from pyspark.sql import SparkSession

job_path, result_path = sys.argv[1:]
with open(job_path) as file:
    job = json.load(file)

spark = SparkSession.builder.getOrCreate()
for name, path in job["tables"].items():
    spark.read.parquet(path).createOrReplaceTempView(name)


def milliseconds(sql):
    start = time.perf_counter()
    spark.sql(sql).collect()
    return (time.perf_counter() - start) * 1000


# Every query runs once before any is timed, so that the JVM is warm.
results = [
    {"rows": [[None if cell is None else str(cell) for cell in row] for row in spark.sql(sql).collect()]}
    for sql in job["queries"]
]
for sql, result in zip(job["queries"], results):
    result["times"] = [milliseconds(sql) for _ in range(job["runs"])]

with open(result_path, "w") as file:
    json.dump(results, file)
