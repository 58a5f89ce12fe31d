import { ByteWriter } from "../../columns/byte-writer.js";
import type { Column } from "../../columns/column.js";
import type { OutputFormat } from "../format.js";
import type { FormatOptions } from "../options.js";
import { encodingOf } from "./settings.js";

export interface RowPrinter {
  start?(out: ByteWriter): void;
  row(out: ByteWriter, columns: readonly Column[], row: number): void;
  end?(out: ByteWriter): void;
}

const FLUSH_BYTES = 2 ** 18;

export function textOutput(extension: string, options: FormatOptions, printer: RowPrinter): OutputFormat {
  if (encodingOf(options))
    throw options.invalid(options.text("encoding") ? "encoding" : "charset", "UTF-8 for writing");
  const gzip = options.choice("compression", ["none", "uncompressed", "gzip"]) === "gzip";
  return {
    extension: `.${extension}${gzip ? ".gz" : ""}`,
    gzip,
    createWriter(sink) {
      const out = new ByteWriter();
      const flush = () => {
        sink.write(out.bytes.subarray(0, out.length));
        out.length = 0;
      };
      printer.start?.(out);
      return {
        get bufferedBytes() {
          return out.bytes.length;
        },
        write({ columns, length }) {
          for (let row = 0; row < length; row++) {
            printer.row(out, columns, row);
            if (out.length >= FLUSH_BYTES) flush();
          }
        },
        finish() {
          printer.end?.(out);
          flush();
        },
      };
    },
  };
}
