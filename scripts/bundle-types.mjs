// Rolls the declarations that `spillway` exports, from all our packages, into one file that needs none of them installed.
import { resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const session = resolve("packages/session");
const config = ExtractorConfig.prepare({
  packageJsonFullPath: resolve(session, "package.json"),
  configObject: {
    projectFolder: session,
    mainEntryPointFilePath: resolve(session, "dist/types/index.d.ts"),
    bundledPackages: ["@spillway/*"],
    compiler: {
      overrideTsconfig: {
        compilerOptions: { target: "es2023", module: "nodenext", strict: true, skipLibCheck: true },
        files: ["dist/types/index.d.ts"],
      },
    },
    dtsRollup: { enabled: true, untrimmedFilePath: resolve("dist/types/index.d.ts") },
    newlineKind: "lf",
  },
});
if (!Extractor.invoke(config).succeeded) process.exitCode = 1;
