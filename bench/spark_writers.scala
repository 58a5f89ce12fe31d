// Times the map stage of each of Spark's three writers. Started by spark.mjs.
// Spark SQL never takes the sort writer, so that one is timed through reduceByKey.
object Writers {
  import com.fasterxml.jackson.databind.ObjectMapper
  import org.apache.spark.{ShuffleDependency, SparkEnv}
  import org.apache.spark.rdd.RDD
  import scala.jdk.CollectionConverters._

  def handleOf(rdd: RDD[_]): String = rdd.dependencies.head match {
    case shuffle: ShuffleDependency[_, _, _] => shuffle.shuffleHandle.getClass.getSimpleName
    case narrow => handleOf(narrow.rdd)
  }

  def run(): Unit = {
    val spark = org.apache.spark.sql.SparkSession.active
    val json = new ObjectMapper()
    val job = json.readTree(new java.io.File("job.json"))
    val keys = job.get("keys").asLong
    val handles = Map("bypass" -> "BypassMergeSort", "serialized" -> "Serialized", "sort" -> "Base")
    spark.conf.set("spark.sql.adaptive.enabled", false)
    val times = job.get("works").asScala.map { work =>
      val writer = work.get("writer").asText
      SparkEnv.get.conf.set("spark.shuffle.sort.bypassMergeThreshold", work.get("threshold").asText)
      (0 to job.get("runs").asInt).map { _ =>
        val shuffled: RDD[_] =
          if (writer != "sort") spark.sql(work.get("sql").asText).queryExecution.toRdd
          else spark.sparkContext.range(0, job.get("rows").asLong, 1, job.get("maps").asInt)
            .map(id => (id * 7919 % keys, id)).reduceByKey(_ + _, work.get("partitions").asInt)
        require(handleOf(shuffled) == handles(writer) + "ShuffleHandle", handleOf(shuffled))
        // The job runs one reduce task, so the map stage's own time is read from its status.
        val context = spark.sparkContext
        val group = java.util.UUID.randomUUID.toString
        context.setJobGroup(group, writer)
        context.runJob(shuffled.asInstanceOf[RDD[Any]], (_: Iterator[Any]) => (), Seq(0))
        val tracker = context.statusTracker
        def starts = for {
          jobId <- tracker.getJobIdsForGroup(group).toSeq
          stageId <- tracker.getJobInfo(jobId).toSeq.flatMap(_.stageIds)
          stage <- tracker.getStageInfo(stageId) if stage.submissionTime > 0
        } yield stage.submissionTime
        while (starts.size < 2) Thread.sleep(10)
        starts.max - starts.min
      }.tail.toArray
    }
    json.writeValue(new java.io.File("result.json"), times.toArray)
  }
}
try Writers.run() catch { case error: Throwable => error.printStackTrace(); System.exit(1) }
System.exit(0)
