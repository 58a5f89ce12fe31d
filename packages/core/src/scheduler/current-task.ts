/** The task that this thread is running, for functions such as `spark_partition_id`. A retry has the same index. */
export const currentTask = { index: 0 };
