// Loaded before anything else in each thread of a test's child process: makes chosen operations on scratch files fail.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { dirname } = require("node:path");
const threads = require("node:worker_threads");

const [SEEN, FIRED, PLAN_BYTES, PLAN_NUMBER] = [0, 1, 2, 3];
const shared = threads.getEnvironmentData("faults") ?? new SharedArrayBuffer(4096);
threads.setEnvironmentData("faults", shared);
const counters = new Int32Array(shared, 0, 4);
const planBytes = Buffer.from(shared, 16);
const real = { ...fs };
const paths = new Map();
let current = { number: 0, plan: {} };

/** What each kind of fault does in place of the call. */
const FAULTS = {
  error(call, name, _args, _path, { code = "EIO" }) {
    // A failed close still gives up the descriptor.
    if (name === "close") call();
    throw Object.assign(new Error(`${code}: injected, ${name}`), { code, syscall: name });
  },
  /** Does half of the work, and says so. */
  short: (call, _name, [fd, bytes, offset, length, position]) =>
    call([fd, bytes, offset, Math.ceil(length / 2), position]),
  /** Writes half, and claims all. */
  torn(call, _name, [fd, bytes, offset, length, position]) {
    call([fd, bytes, offset, length >> 1, position]);
    return length;
  },
  flip(call, name, [fd, bytes, offset, length, position], _path, { at }) {
    const target = name === "write" ? Buffer.from(bytes) : bytes;
    const count = name === "write" ? length : call();
    target[offset + ((at * 7919) % count)] ^= 0x10;
    return name === "write" ? call([fd, target, offset, length, position]) : count;
  },
  delete(call, _name, _args, path) {
    real.rmSync(path, { force: true, recursive: true });
    return call();
  },
  wipe: (call, name, args, path) => FAULTS.delete(call, name, args, dirname(path)),
  kill: (call) => (threads.isMainThread ? call() : process.exit(9)),
};

function currentPlan() {
  const number = Atomics.load(counters, PLAN_NUMBER);
  if (number !== current.number)
    current = { number, plan: JSON.parse(planBytes.toString("utf8", 0, counters[PLAN_BYTES])) };
  return current.plan;
}

let isInside = false;

for (const name of ["open", "read", "write", "close", "rename", "mkdir", "rm", "stat"]) {
  fs[`${name}Sync`] = (...args) => {
    const path = typeof args[0] === "number" ? paths.get(args[0]) : String(args[0]);
    const call = (given = args) => {
      if (name === "close") paths.delete(args[0]);
      const result = real[`${name}Sync`](...given);
      if (name === "open") paths.set(result, path);
      return result;
    };
    if (isInside || !path?.startsWith(process.env.FAULTY_FOLDER)) return call();
    const plan = currentPlan();
    if (!plan.kind || !new RegExp(plan.on ?? "").test(`${name} ${path}`)) return call();
    const number = Atomics.add(counters, SEEN, 1);
    if (plan.lasting ? number < plan.at : number !== plan.at) return call();
    Atomics.add(counters, FIRED, 1);
    isInside = true;
    try {
      return FAULTS[plan.kind](call, name, args, path, plan);
    } finally {
      isInside = false;
    }
  };
}

let pageOwners = new Int32Array(0);

threads.Worker = class extends threads.Worker {
  constructor(file, options) {
    super(file, { ...options, execArgv: ["--require", __filename] });
    pageOwners = options.workerData.pages.owners;
  }
};
syncBuiltinESMExports();

/** Of the operations that match `on` (as "open /path"), fails the one numbered `at`, and with `lasting` all after it. */
exports.arm = (plan = {}) => {
  counters[PLAN_BYTES] = planBytes.write(JSON.stringify(plan));
  counters[SEEN] = 0;
  counters[FIRED] = 0;
  Atomics.add(counters, PLAN_NUMBER, 1);
};

exports.observe = () => ({
  operations: counters[SEEN],
  fired: counters[FIRED],
  claimedPages: pageOwners.filter((owner) => owner !== 0).length,
});
