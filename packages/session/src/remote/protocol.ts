/**
 * The part of Spark Connect that we speak. Only field numbers and wire types must match Spark's, so a relation that we
 * pass along unread is plain bytes, and a message whose content we ignore is `Empty`.
 */
import protobuf from "protobufjs";

const DECLARATIONS = `
syntax = "proto2";

message Empty {}
message User { optional string userId = 1; }
message Pair { optional string key = 1; optional string value = 2; }

message Type {
  oneof kind {
    Empty void = 1; Empty binary = 2; Empty boolean = 3; Empty tinyint = 4; Empty smallint = 5; Empty int = 6;
    Empty bigint = 7; Empty float = 8; Empty double = 9; DecimalType decimal = 10; Empty string = 11; Empty char = 12;
    Empty varchar = 13; Empty date = 14; Empty timestamp = 15; Empty timestamp_ntz = 16; Empty interval = 17;
    Units yearMonth = 18; Units dayTime = 19; ArrayType array = 20; StructType struct = 21; MapType map = 22;
    UserType userDefined = 23; Empty variant = 25; Empty geometry = 26; Empty geography = 27; Empty time = 28;
  }
}
message DecimalType { optional int32 scale = 1; optional int32 precision = 2; }
message Units { optional int32 from = 1; optional int32 to = 2; }
message ArrayType { optional Type element = 1; optional bool hasNulls = 2; }
message MapType { optional Type key = 1; optional Type value = 2; optional bool hasNulls = 3; }
message StructType { repeated Field fields = 1; }
message Field { optional string name = 1; optional Type type = 2; optional bool nullable = 3; }
message UserType { optional Type stored = 5; }

message Expression { optional Literal literal = 1; }
message Literal {
  optional Type null = 1; optional bytes binary = 2; optional bool boolean = 3; optional int32 int = 6;
  optional int64 bigint = 7; optional double double = 11; optional Decimal decimal = 12; optional string string = 13;
  optional int64 timestamp = 17; optional ArrayLiteral array = 22; optional MapLiteral map = 23; optional StructLiteral struct = 24;
}
message ArrayLiteral { optional Type element = 1; repeated Literal items = 2; }
message MapLiteral { optional Type key = 1; optional Type value = 2; repeated Literal keys = 3; repeated Literal values = 4; }
message StructLiteral { optional Type type = 1; repeated Literal fields = 2; }
message Decimal { optional string digits = 1; optional int32 precision = 2; optional int32 scale = 3; }

message Relation { optional Read read = 2; optional Sql sql = 10; optional Upload upload = 11; }
message Sql { optional string text = 1; map<string, Expression> named = 4; }
message Read { optional Files files = 2; }
message Files { optional string format = 1; optional string schema = 2; map<string, string> options = 3; repeated string paths = 4; }
message Upload { optional bytes arrow = 1; optional string schema = 2; }

message Plan { optional bytes relation = 1; optional Command command = 2; }
message Command { optional CreateView createView = 3; optional RunSql runSql = 5; }
message CreateView { optional Relation input = 1; optional string name = 2; optional bool replace = 4; }
message RunSql { optional Relation input = 6; }

message ExecutePlanRequest {
  optional string sessionId = 1; optional User user = 2; optional Plan plan = 3; optional string clientType = 4;
  repeated Option options = 5; optional string operationId = 6; optional string serverSessionId = 8;
}
message Option { optional Reattach reattach = 1; }
message Reattach { optional bool allowed = 1; }
message ExecutePlanResponse {
  optional ArrowBatch batch = 2; optional SqlResult sqlResult = 5; optional Type schema = 7; optional string responseId = 13;
  optional Empty complete = 14; optional string serverSessionId = 15; optional Progress progress = 18;
}
message ArrowBatch { optional int64 rowCount = 1; optional bytes data = 2; optional int64 firstRow = 3; }
message SqlResult { optional bytes relation = 1; }
message Progress { repeated StageProgress stages = 1; }
message StageProgress {
  optional int64 stageId = 1; optional int64 taskCount = 2; optional int64 completedTasks = 3; optional int64 inputBytes = 4;
  optional bool done = 5;
}

message ReattachExecuteRequest {
  optional string sessionId = 1; optional User user = 2; optional string operationId = 3; optional string clientType = 4;
  optional string lastResponseId = 5; optional string serverSessionId = 6;
}
message ReleaseExecuteRequest {
  optional string sessionId = 1; optional User user = 2; optional string operationId = 3; optional string clientType = 4;
  optional Empty all = 5; optional Until until = 6; optional string serverSessionId = 7;
}
message Until { optional string responseId = 1; }
message InterruptRequest {
  optional string sessionId = 1; optional User user = 2; optional string clientType = 3; optional int32 scope = 4;
  optional string operationId = 6; optional string serverSessionId = 7;
}
message ReleaseSessionRequest { optional string sessionId = 1; optional User user = 2; optional string clientType = 3; }

message AnalyzePlanRequest {
  optional string sessionId = 1; optional User user = 2; optional string clientType = 3; optional SchemaOf schemaOf = 4;
  optional string serverSessionId = 17;
}
message SchemaOf { optional Plan plan = 1; }
message AnalyzePlanResponse { optional Schema schema = 2; optional string serverSessionId = 15; }
message Schema { optional Type type = 1; }

message ConfigRequest {
  optional string sessionId = 1; optional User user = 2; optional ConfigOperation operation = 3; optional string clientType = 4;
  optional string serverSessionId = 8;
}
message ConfigOperation { optional Pairs set = 1; optional Keys get = 4; optional Keys isModifiable = 7; }
message Pairs { repeated Pair pairs = 1; }
message Keys { repeated string keys = 1; }
message ConfigResponse { repeated Pair pairs = 2; optional string serverSessionId = 4; }

message FetchErrorDetailsRequest {
  optional string sessionId = 1; optional User user = 2; optional string errorId = 3; optional string clientType = 4;
}
message FetchErrorDetailsResponse { repeated Cause chain = 2; }
message Cause { optional string message = 2; }

// What gRPC servers put in the trailer grpc-status-details-bin.
message Status { repeated Detail details = 3; }
message Detail { optional string typeUrl = 1; optional bytes value = 2; }
message ErrorInfo { map<string, string> facts = 3; }
`;

/** Each call's response message. Its request is its name and `Request`. */
export const RESPONSES = {
  ExecutePlan: "ExecutePlanResponse",
  ReattachExecute: "ExecutePlanResponse",
  AnalyzePlan: "AnalyzePlanResponse",
  Config: "ConfigResponse",
  FetchErrorDetails: "FetchErrorDetailsResponse",
  Interrupt: "Empty",
  ReleaseExecute: "Empty",
  ReleaseSession: "Empty",
} as const;

export type Method = keyof typeof RESPONSES;

export function pathOf(method: Method): string {
  return `/spark.connect.SparkConnectService/${method}`;
}

const { root } = protobuf.parse(DECLARATIONS, { keepCase: true });

export function encode(message: string, value: object): Buffer {
  const type = root.lookupType(message);
  return Buffer.from(type.encode(type.fromObject(value)).finish());
}

/** Fields at their default are absent, except lists. The 64-bit numbers that we read are all counts. */
export function decode<Message>(message: string, bytes: Uint8Array): Message {
  const type = root.lookupType(message);
  return type.toObject(type.decode(bytes), { longs: Number, arrays: true, oneofs: true }) as Message;
}
