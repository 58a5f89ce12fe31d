-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Log" (
    "id" SERIAL NOT NULL,
    "path" TEXT NOT NULL,
    "root" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "error" TEXT,
    "size" DOUBLE PRECISION NOT NULL,
    "readBytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "signature" TEXT NOT NULL DEFAULT '',
    "skippedLines" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Log_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "logId" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "Checkpoint_pkey" PRIMARY KEY ("logId")
);

-- CreateTable
CREATE TABLE "Application" (
    "logId" INTEGER NOT NULL,
    "slug" TEXT NOT NULL,
    "appId" TEXT NOT NULL,
    "attemptId" TEXT,
    "name" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "engine" TEXT NOT NULL,
    "sparkVersion" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "startTime" DOUBLE PRECISION NOT NULL,
    "endTime" DOUBLE PRECISION,
    "lastEventTime" DOUBLE PRECISION NOT NULL,
    "duration" DOUBLE PRECISION NOT NULL,
    "queries" INTEGER NOT NULL,
    "jobs" INTEGER NOT NULL,
    "stages" INTEGER NOT NULL,
    "tasks" INTEGER NOT NULL,
    "failedTasks" INTEGER NOT NULL,
    "failedWork" INTEGER NOT NULL,
    "bypassShuffles" INTEGER NOT NULL,
    "serializedShuffles" INTEGER NOT NULL,
    "sortShuffles" INTEGER NOT NULL,
    "uncertainShuffles" INTEGER NOT NULL,
    "demoRun" TEXT,

    CONSTRAINT "Application_pkey" PRIMARY KEY ("logId")
);

-- CreateTable
CREATE TABLE "Environment" (
    "logId" INTEGER NOT NULL,
    "runtime" JSONB NOT NULL,
    "sparkProperties" JSONB NOT NULL,
    "hadoopProperties" JSONB NOT NULL,
    "systemProperties" JSONB NOT NULL,
    "metricsProperties" JSONB NOT NULL,
    "classpathEntries" JSONB NOT NULL,

    CONSTRAINT "Environment_pkey" PRIMARY KEY ("logId")
);

-- CreateTable
CREATE TABLE "Executor" (
    "logId" INTEGER NOT NULL,
    "executorId" TEXT NOT NULL,
    "hostPort" TEXT NOT NULL,
    "totalCores" DOUBLE PRECISION NOT NULL,
    "maxMemory" DOUBLE PRECISION NOT NULL,
    "addTime" DOUBLE PRECISION NOT NULL,
    "removeTime" DOUBLE PRECISION,
    "removeReason" TEXT,
    "activeTasks" INTEGER NOT NULL,
    "failedTasks" INTEGER NOT NULL,
    "completedTasks" INTEGER NOT NULL,
    "totalTasks" INTEGER NOT NULL,
    "totalDuration" DOUBLE PRECISION NOT NULL,
    "totalGCTime" DOUBLE PRECISION NOT NULL,
    "totalInputBytes" DOUBLE PRECISION NOT NULL,
    "totalShuffleRead" DOUBLE PRECISION NOT NULL,
    "totalShuffleWrite" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Executor_pkey" PRIMARY KEY ("logId","executorId")
);

-- CreateTable
CREATE TABLE "Query" (
    "logId" INTEGER NOT NULL,
    "queryId" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "startTime" DOUBLE PRECISION NOT NULL,
    "duration" DOUBLE PRECISION NOT NULL,
    "description" TEXT NOT NULL,
    "error" TEXT,

    CONSTRAINT "Query_pkey" PRIMARY KEY ("logId","queryId")
);

-- CreateTable
CREATE TABLE "Plan" (
    "logId" INTEGER NOT NULL,
    "queryId" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "graph" JSONB NOT NULL,
    "settings" JSONB NOT NULL,
    "decisions" JSONB NOT NULL,

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("logId","queryId")
);

-- CreateTable
CREATE TABLE "Job" (
    "logId" INTEGER NOT NULL,
    "jobId" INTEGER NOT NULL,
    "queryId" INTEGER,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "jobGroup" TEXT,
    "status" TEXT NOT NULL,
    "startTime" DOUBLE PRECISION NOT NULL,
    "endTime" DOUBLE PRECISION,
    "stageIds" JSONB NOT NULL,
    "numTasks" INTEGER NOT NULL,
    "numActiveTasks" INTEGER NOT NULL,
    "numCompletedTasks" INTEGER NOT NULL,
    "numSkippedTasks" INTEGER NOT NULL,
    "numFailedTasks" INTEGER NOT NULL,
    "numKilledTasks" INTEGER NOT NULL,
    "numCompletedIndices" INTEGER NOT NULL,
    "numActiveStages" INTEGER NOT NULL,
    "numCompletedStages" INTEGER NOT NULL,
    "numSkippedStages" INTEGER NOT NULL,
    "numFailedStages" INTEGER NOT NULL,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("logId","jobId")
);

-- CreateTable
CREATE TABLE "Stage" (
    "logId" INTEGER NOT NULL,
    "stageId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "jobId" INTEGER,
    "queryId" INTEGER,
    "name" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "description" TEXT,
    "status" TEXT NOT NULL,
    "startTime" DOUBLE PRECISION,
    "firstTaskTime" DOUBLE PRECISION,
    "endTime" DOUBLE PRECISION,
    "duration" DOUBLE PRECISION,
    "error" TEXT,
    "numTasks" INTEGER NOT NULL,
    "numActiveTasks" INTEGER NOT NULL,
    "numCompleteTasks" INTEGER NOT NULL,
    "numFailedTasks" INTEGER NOT NULL,
    "numKilledTasks" INTEGER NOT NULL,
    "numCompletedIndices" INTEGER NOT NULL,
    "peakTaskMemory" DOUBLE PRECISION NOT NULL,
    "shuffle" JSONB,
    "executorDeserializeTime" DOUBLE PRECISION NOT NULL,
    "executorDeserializeCpuTime" DOUBLE PRECISION NOT NULL,
    "executorRunTime" DOUBLE PRECISION NOT NULL,
    "executorCpuTime" DOUBLE PRECISION NOT NULL,
    "resultSize" DOUBLE PRECISION NOT NULL,
    "jvmGcTime" DOUBLE PRECISION NOT NULL,
    "resultSerializationTime" DOUBLE PRECISION NOT NULL,
    "memoryBytesSpilled" DOUBLE PRECISION NOT NULL,
    "diskBytesSpilled" DOUBLE PRECISION NOT NULL,
    "peakExecutionMemory" DOUBLE PRECISION NOT NULL,
    "inputBytes" DOUBLE PRECISION NOT NULL,
    "inputRecords" DOUBLE PRECISION NOT NULL,
    "outputBytes" DOUBLE PRECISION NOT NULL,
    "outputRecords" DOUBLE PRECISION NOT NULL,
    "shuffleRemoteBlocksFetched" DOUBLE PRECISION NOT NULL,
    "shuffleLocalBlocksFetched" DOUBLE PRECISION NOT NULL,
    "shuffleFetchWaitTime" DOUBLE PRECISION NOT NULL,
    "shuffleRemoteBytesRead" DOUBLE PRECISION NOT NULL,
    "shuffleRemoteBytesReadToDisk" DOUBLE PRECISION NOT NULL,
    "shuffleLocalBytesRead" DOUBLE PRECISION NOT NULL,
    "shuffleReadBytes" DOUBLE PRECISION NOT NULL,
    "shuffleReadRecords" DOUBLE PRECISION NOT NULL,
    "shuffleWriteBytes" DOUBLE PRECISION NOT NULL,
    "shuffleWriteTime" DOUBLE PRECISION NOT NULL,
    "shuffleWriteRecords" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Stage_pkey" PRIMARY KEY ("logId","stageId","attempt")
);

-- CreateTable
CREATE TABLE "StageDetail" (
    "logId" INTEGER NOT NULL,
    "stageId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "callSite" TEXT NOT NULL,
    "rddIds" JSONB NOT NULL,
    "quartiles" JSONB NOT NULL,
    "written" JSONB,
    "read" JSONB,
    "hotKeys" JSONB NOT NULL,
    "write" JSONB,
    "cores" DOUBLE PRECISION NOT NULL,
    "busiestCores" INTEGER NOT NULL,

    CONSTRAINT "StageDetail_pkey" PRIMARY KEY ("logId","stageId","attempt")
);

-- CreateTable
CREATE TABLE "Task" (
    "logId" INTEGER NOT NULL,
    "stageId" INTEGER NOT NULL,
    "stageAttempt" INTEGER NOT NULL,
    "taskId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "partitionId" INTEGER NOT NULL,
    "executorId" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "locality" TEXT NOT NULL,
    "speculative" BOOLEAN NOT NULL,
    "status" TEXT NOT NULL,
    "launchTime" DOUBLE PRECISION NOT NULL,
    "duration" DOUBLE PRECISION NOT NULL,
    "gettingResultTime" DOUBLE PRECISION NOT NULL,
    "hasMetrics" BOOLEAN NOT NULL,
    "large" INTEGER NOT NULL,
    "executorDeserializeTime" DOUBLE PRECISION NOT NULL,
    "executorDeserializeCpuTime" DOUBLE PRECISION NOT NULL,
    "executorRunTime" DOUBLE PRECISION NOT NULL,
    "executorCpuTime" DOUBLE PRECISION NOT NULL,
    "resultSize" DOUBLE PRECISION NOT NULL,
    "jvmGcTime" DOUBLE PRECISION NOT NULL,
    "resultSerializationTime" DOUBLE PRECISION NOT NULL,
    "memoryBytesSpilled" DOUBLE PRECISION NOT NULL,
    "diskBytesSpilled" DOUBLE PRECISION NOT NULL,
    "peakExecutionMemory" DOUBLE PRECISION NOT NULL,
    "inputBytes" DOUBLE PRECISION NOT NULL,
    "inputRecords" DOUBLE PRECISION NOT NULL,
    "outputBytes" DOUBLE PRECISION NOT NULL,
    "outputRecords" DOUBLE PRECISION NOT NULL,
    "shuffleRemoteBlocksFetched" DOUBLE PRECISION NOT NULL,
    "shuffleLocalBlocksFetched" DOUBLE PRECISION NOT NULL,
    "shuffleFetchWaitTime" DOUBLE PRECISION NOT NULL,
    "shuffleRemoteBytesRead" DOUBLE PRECISION NOT NULL,
    "shuffleRemoteBytesReadToDisk" DOUBLE PRECISION NOT NULL,
    "shuffleLocalBytesRead" DOUBLE PRECISION NOT NULL,
    "shuffleReadBytes" DOUBLE PRECISION NOT NULL,
    "shuffleReadRecords" DOUBLE PRECISION NOT NULL,
    "shuffleWriteBytes" DOUBLE PRECISION NOT NULL,
    "shuffleWriteTime" DOUBLE PRECISION NOT NULL,
    "shuffleWriteRecords" DOUBLE PRECISION NOT NULL,
    "error" TEXT,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("logId","stageId","stageAttempt","taskId")
);

-- CreateTable
CREATE TABLE "Failure" (
    "logId" INTEGER NOT NULL,
    "taskId" INTEGER NOT NULL,
    "stageId" INTEGER NOT NULL,
    "stageAttempt" INTEGER NOT NULL,
    "partitionId" INTEGER NOT NULL,
    "attempt" INTEGER NOT NULL,
    "executorId" TEXT NOT NULL,
    "time" DOUBLE PRECISION NOT NULL,
    "cause" TEXT NOT NULL,
    "recoveredBy" INTEGER,
    "recoveredInAttempt" INTEGER,
    "message" TEXT NOT NULL,

    CONSTRAINT "Failure_pkey" PRIMARY KEY ("logId","taskId")
);

-- CreateTable
CREATE TABLE "Finding" (
    "logId" INTEGER NOT NULL,
    "scope" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "rule" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "evidence" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "queryId" INTEGER,
    "stageId" INTEGER,

    CONSTRAINT "Finding_pkey" PRIMARY KEY ("logId","scope","position")
);

-- CreateIndex
CREATE UNIQUE INDEX "Log_path_key" ON "Log"("path");

-- CreateIndex
CREATE INDEX "Log_status_idx" ON "Log"("status");

-- CreateIndex
CREATE UNIQUE INDEX "Application_slug_key" ON "Application"("slug");

-- CreateIndex
CREATE INDEX "Application_startTime_idx" ON "Application"("startTime");

-- CreateIndex
CREATE INDEX "Application_appId_idx" ON "Application"("appId");

-- CreateIndex
CREATE INDEX "Application_demoRun_startTime_idx" ON "Application"("demoRun", "startTime");

-- CreateIndex
CREATE INDEX "Query_startTime_idx" ON "Query"("startTime");

-- CreateIndex
CREATE INDEX "Query_duration_idx" ON "Query"("duration");

-- CreateIndex
CREATE INDEX "Task_duration" ON "Task"("logId", "stageId", "stageAttempt", "duration", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_inputBytes" ON "Task"("logId", "stageId", "stageAttempt", "inputBytes", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_shuffleReadBytes" ON "Task"("logId", "stageId", "stageAttempt", "shuffleReadBytes", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_shuffleWriteBytes" ON "Task"("logId", "stageId", "stageAttempt", "shuffleWriteBytes", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_shuffleWriteTime" ON "Task"("logId", "stageId", "stageAttempt", "shuffleWriteTime", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_diskBytesSpilled" ON "Task"("logId", "stageId", "stageAttempt", "diskBytesSpilled", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_peakExecutionMemory" ON "Task"("logId", "stageId", "stageAttempt", "peakExecutionMemory", "taskId", "status", "executorId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_status" ON "Task"("logId", "stageId", "stageAttempt", "status", "taskId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_executorId" ON "Task"("logId", "stageId", "stageAttempt", "executorId", "taskId", "status") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Task_partitionId" ON "Task"("logId", "stageId", "stageAttempt", "partitionId", "taskId") WHERE ("large" = 1);

-- CreateIndex
CREATE INDEX "Failure_logId_cause_recoveredBy_idx" ON "Failure"("logId", "cause", "recoveredBy");

-- AddForeignKey
ALTER TABLE "Checkpoint" ADD CONSTRAINT "Checkpoint_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Log"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Application" ADD CONSTRAINT "Application_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Log"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Environment" ADD CONSTRAINT "Environment_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Executor" ADD CONSTRAINT "Executor_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Query" ADD CONSTRAINT "Query_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Plan" ADD CONSTRAINT "Plan_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Stage" ADD CONSTRAINT "Stage_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StageDetail" ADD CONSTRAINT "StageDetail_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Failure" ADD CONSTRAINT "Failure_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application"("logId") ON DELETE CASCADE ON UPDATE CASCADE;
