-- CreateTable
CREATE TABLE "Log" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "path" TEXT NOT NULL,
    "root" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "error" TEXT,
    "size" REAL NOT NULL,
    "readBytes" REAL NOT NULL DEFAULT 0,
    "signature" TEXT NOT NULL DEFAULT '',
    "skippedLines" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "logId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "data" BLOB NOT NULL,
    CONSTRAINT "Checkpoint_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Log" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Application" (
    "logId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "slug" TEXT NOT NULL,
    "appId" TEXT NOT NULL,
    "attemptId" TEXT,
    "name" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "engine" TEXT NOT NULL,
    "sparkVersion" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "startTime" REAL NOT NULL,
    "endTime" REAL,
    "lastEventTime" REAL NOT NULL,
    "duration" REAL NOT NULL,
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
    CONSTRAINT "Application_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Log" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Environment" (
    "logId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "runtime" JSONB NOT NULL,
    "sparkProperties" JSONB NOT NULL,
    "hadoopProperties" JSONB NOT NULL,
    "systemProperties" JSONB NOT NULL,
    "metricsProperties" JSONB NOT NULL,
    "classpathEntries" JSONB NOT NULL,
    CONSTRAINT "Environment_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Executor" (
    "logId" INTEGER NOT NULL,
    "executorId" TEXT NOT NULL,
    "hostPort" TEXT NOT NULL,
    "totalCores" REAL NOT NULL,
    "maxMemory" REAL NOT NULL,
    "addTime" REAL NOT NULL,
    "removeTime" REAL,
    "removeReason" TEXT,
    "activeTasks" INTEGER NOT NULL,
    "failedTasks" INTEGER NOT NULL,
    "completedTasks" INTEGER NOT NULL,
    "totalTasks" INTEGER NOT NULL,
    "totalDuration" REAL NOT NULL,
    "totalGCTime" REAL NOT NULL,
    "totalInputBytes" REAL NOT NULL,
    "totalShuffleRead" REAL NOT NULL,
    "totalShuffleWrite" REAL NOT NULL,

    PRIMARY KEY ("logId", "executorId"),
    CONSTRAINT "Executor_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Query" (
    "logId" INTEGER NOT NULL,
    "queryId" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "startTime" REAL NOT NULL,
    "duration" REAL NOT NULL,
    "description" TEXT NOT NULL,
    "error" TEXT,

    PRIMARY KEY ("logId", "queryId"),
    CONSTRAINT "Query_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Plan" (
    "logId" INTEGER NOT NULL,
    "queryId" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "graph" JSONB NOT NULL,
    "settings" JSONB NOT NULL,
    "decisions" JSONB NOT NULL,

    PRIMARY KEY ("logId", "queryId"),
    CONSTRAINT "Plan_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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
    "startTime" REAL NOT NULL,
    "endTime" REAL,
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

    PRIMARY KEY ("logId", "jobId"),
    CONSTRAINT "Job_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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
    "startTime" REAL,
    "firstTaskTime" REAL,
    "endTime" REAL,
    "duration" REAL,
    "error" TEXT,
    "numTasks" INTEGER NOT NULL,
    "numActiveTasks" INTEGER NOT NULL,
    "numCompleteTasks" INTEGER NOT NULL,
    "numFailedTasks" INTEGER NOT NULL,
    "numKilledTasks" INTEGER NOT NULL,
    "numCompletedIndices" INTEGER NOT NULL,
    "peakTaskMemory" REAL NOT NULL,
    "shuffle" JSONB,
    "executorDeserializeTime" REAL NOT NULL,
    "executorDeserializeCpuTime" REAL NOT NULL,
    "executorRunTime" REAL NOT NULL,
    "executorCpuTime" REAL NOT NULL,
    "resultSize" REAL NOT NULL,
    "jvmGcTime" REAL NOT NULL,
    "resultSerializationTime" REAL NOT NULL,
    "memoryBytesSpilled" REAL NOT NULL,
    "diskBytesSpilled" REAL NOT NULL,
    "peakExecutionMemory" REAL NOT NULL,
    "inputBytes" REAL NOT NULL,
    "inputRecords" REAL NOT NULL,
    "outputBytes" REAL NOT NULL,
    "outputRecords" REAL NOT NULL,
    "shuffleRemoteBlocksFetched" REAL NOT NULL,
    "shuffleLocalBlocksFetched" REAL NOT NULL,
    "shuffleFetchWaitTime" REAL NOT NULL,
    "shuffleRemoteBytesRead" REAL NOT NULL,
    "shuffleRemoteBytesReadToDisk" REAL NOT NULL,
    "shuffleLocalBytesRead" REAL NOT NULL,
    "shuffleReadBytes" REAL NOT NULL,
    "shuffleReadRecords" REAL NOT NULL,
    "shuffleWriteBytes" REAL NOT NULL,
    "shuffleWriteTime" REAL NOT NULL,
    "shuffleWriteRecords" REAL NOT NULL,

    PRIMARY KEY ("logId", "stageId", "attempt"),
    CONSTRAINT "Stage_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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
    "cores" REAL NOT NULL,
    "busiestCores" INTEGER NOT NULL,

    PRIMARY KEY ("logId", "stageId", "attempt"),
    CONSTRAINT "StageDetail_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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
    "launchTime" REAL NOT NULL,
    "duration" REAL NOT NULL,
    "gettingResultTime" REAL NOT NULL,
    "hasMetrics" BOOLEAN NOT NULL,
    "large" INTEGER NOT NULL,
    "executorDeserializeTime" REAL NOT NULL,
    "executorDeserializeCpuTime" REAL NOT NULL,
    "executorRunTime" REAL NOT NULL,
    "executorCpuTime" REAL NOT NULL,
    "resultSize" REAL NOT NULL,
    "jvmGcTime" REAL NOT NULL,
    "resultSerializationTime" REAL NOT NULL,
    "memoryBytesSpilled" REAL NOT NULL,
    "diskBytesSpilled" REAL NOT NULL,
    "peakExecutionMemory" REAL NOT NULL,
    "inputBytes" REAL NOT NULL,
    "inputRecords" REAL NOT NULL,
    "outputBytes" REAL NOT NULL,
    "outputRecords" REAL NOT NULL,
    "shuffleRemoteBlocksFetched" REAL NOT NULL,
    "shuffleLocalBlocksFetched" REAL NOT NULL,
    "shuffleFetchWaitTime" REAL NOT NULL,
    "shuffleRemoteBytesRead" REAL NOT NULL,
    "shuffleRemoteBytesReadToDisk" REAL NOT NULL,
    "shuffleLocalBytesRead" REAL NOT NULL,
    "shuffleReadBytes" REAL NOT NULL,
    "shuffleReadRecords" REAL NOT NULL,
    "shuffleWriteBytes" REAL NOT NULL,
    "shuffleWriteTime" REAL NOT NULL,
    "shuffleWriteRecords" REAL NOT NULL,
    "error" TEXT,

    PRIMARY KEY ("logId", "stageId", "stageAttempt", "taskId"),
    CONSTRAINT "Task_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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
    "time" REAL NOT NULL,
    "cause" TEXT NOT NULL,
    "recoveredBy" INTEGER,
    "recoveredInAttempt" INTEGER,
    "message" TEXT NOT NULL,

    PRIMARY KEY ("logId", "taskId"),
    CONSTRAINT "Failure_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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

    PRIMARY KEY ("logId", "scope", "position"),
    CONSTRAINT "Finding_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Application" ("logId") ON DELETE CASCADE ON UPDATE CASCADE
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
CREATE INDEX "Task_duration" ON "Task"("logId", "stageId", "stageAttempt", "duration", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_inputBytes" ON "Task"("logId", "stageId", "stageAttempt", "inputBytes", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_shuffleReadBytes" ON "Task"("logId", "stageId", "stageAttempt", "shuffleReadBytes", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_shuffleWriteBytes" ON "Task"("logId", "stageId", "stageAttempt", "shuffleWriteBytes", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_shuffleWriteTime" ON "Task"("logId", "stageId", "stageAttempt", "shuffleWriteTime", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_diskBytesSpilled" ON "Task"("logId", "stageId", "stageAttempt", "diskBytesSpilled", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_peakExecutionMemory" ON "Task"("logId", "stageId", "stageAttempt", "peakExecutionMemory", "taskId", "status", "executorId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_status" ON "Task"("logId", "stageId", "stageAttempt", "status", "taskId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_executorId" ON "Task"("logId", "stageId", "stageAttempt", "executorId", "taskId", "status") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Task_partitionId" ON "Task"("logId", "stageId", "stageAttempt", "partitionId", "taskId") WHERE "large" = 1;

-- CreateIndex
CREATE INDEX "Failure_logId_cause_recoveredBy_idx" ON "Failure"("logId", "cause", "recoveredBy");
