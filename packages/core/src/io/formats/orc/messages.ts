/** ORC's metadata is in Protocol Buffers. These are the fields that we use, with the numbers that the specification gives them. */
import type * as Protobuf from "protobufjs";
import { loadLibrary } from "../../../base/load-library.js";
import { bufferOf } from "../../../data/columns/bytes.js";

const DECLARATIONS = `
  syntax = "proto2";
  message PostScript {
    optional uint64 footerLength = 1; optional uint32 compression = 2; optional uint64 chunkBytes = 3;
    repeated uint32 version = 4 [packed = true]; optional uint32 writerVersion = 6; optional string magic = 8000;
  }
  message Footer {
    optional uint64 headerLength = 1; optional uint64 contentLength = 2; repeated Stripe stripes = 3;
    repeated Type types = 4; optional uint64 rows = 6; repeated Statistics statistics = 7;
    optional uint32 rowIndexStride = 8; optional bytes encryption = 10; optional uint32 calendar = 11;
  }
  message Stripe {
    optional uint64 offset = 1; optional uint64 indexLength = 2; optional uint64 dataLength = 3;
    optional uint64 footerLength = 4; optional uint64 rows = 5;
  }
  message Type {
    optional uint32 kind = 1; repeated uint32 subtypes = 2 [packed = true]; repeated string fieldNames = 3;
    optional uint32 maximumLength = 4; optional uint32 precision = 5; optional uint32 scale = 6;
    repeated Attribute attributes = 7;
  }
  message Statistics {
    optional uint64 values = 1; optional Strings strings = 4; optional Binaries binaries = 8; optional bool hasNull = 10;
    message Strings { optional sint64 bytes = 3; }
    message Binaries { optional sint64 bytes = 1; }
  }
  message Attribute { optional string key = 1; optional string value = 2; }
  message StripeFooter { repeated Stream streams = 1; repeated Encoding columns = 2; optional string timeZone = 3; }
  message Stream { optional uint32 kind = 1; optional uint32 column = 2; optional uint64 length = 3; }
  message Encoding { optional uint32 kind = 1; optional uint32 dictionarySize = 2; }
`;

export const MAGIC = "ORC";

/** In these lists, the position of a name is its number in a file. */
export const COMPRESSIONS = ["none", "zlib", "snappy", "lzo", "lz4", "zstd", "brotli"] as const;
export const TYPE_KINDS = [
  "boolean",
  "tinyint",
  "smallint",
  "int",
  "bigint",
  "float",
  "double",
  "string",
  "binary",
  "timestamp",
  "array",
  "map",
  "struct",
  "union",
  "decimal",
  "date",
  "varchar",
  "char",
  "instant",
] as const;

export const STREAM = { present: 0, data: 1, length: 2, dictionary: 3, secondary: 5 } as const;
export const ENCODING = { direct: 0, dictionary: 1, directV2: 2, dictionaryV2: 3 } as const;
export const PROLEPTIC_CALENDAR = 2;

export type CompressionName = (typeof COMPRESSIONS)[number];
export type TypeKind = (typeof TYPE_KINDS)[number];

export interface Stripe {
  readonly offset: number;
  readonly indexLength: number;
  readonly dataLength: number;
  readonly footerLength: number;
  readonly rows: number;
}

export interface TypeMessage {
  readonly kind: number;
  readonly subtypes: readonly number[];
  readonly fieldNames: readonly string[];
  readonly maximumLength?: number;
  readonly precision?: number;
  readonly scale?: number;
  readonly attributes: readonly { readonly key: string; readonly value: string }[];
}

export interface Messages {
  readonly PostScript: {
    readonly footerLength: number;
    readonly compression: number;
    readonly chunkBytes: number;
    readonly version: readonly number[];
    readonly writerVersion: number;
    readonly magic: string;
  };
  readonly Footer: {
    readonly headerLength: number;
    readonly contentLength: number;
    readonly stripes: readonly Stripe[];
    readonly types: readonly TypeMessage[];
    readonly rows: number;
    readonly statistics: readonly {
      readonly values: number;
      readonly hasNull: boolean;
      readonly strings?: { readonly bytes: number };
      readonly binaries?: { readonly bytes: number };
    }[];
    readonly rowIndexStride: number;
    readonly encryption?: Uint8Array;
    readonly calendar: number;
  };
  readonly StripeFooter: {
    readonly streams: readonly { readonly kind: number; readonly column: number; readonly length: number }[];
    readonly columns: readonly { readonly kind: number; readonly dictionarySize?: number }[];
    readonly timeZone: string;
  };
}

let root: Protobuf.Root | undefined;

function typeNamed(name: keyof Messages): Protobuf.Type {
  root ??= loadLibrary<typeof Protobuf>("protobufjs").parse(DECLARATIONS).root;
  return root.lookupType(name);
}

/** A field that the bytes leave out is zero or empty. */
export function decodeMessage<Name extends keyof Messages>(name: Name, bytes: Buffer): Messages[Name] {
  const type = typeNamed(name);
  return type.toObject(type.decode(bytes), { longs: Number, defaults: true }) as Messages[Name];
}

export function encodeMessage<Name extends keyof Messages>(name: Name, message: Messages[Name]): Buffer {
  return bufferOf(typeNamed(name).encode(message).finish());
}
