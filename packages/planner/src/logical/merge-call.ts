import { type AccumulatorCall, accumulator, type Expr } from "@spillway/core";

/** The call that combines the partial results of `call`, which `partial` holds. */
export function mergeCall(call: AccumulatorCall, partial: Expr): AccumulatorCall {
  return { name: accumulator(call.name).merge, args: [partial], type: call.type };
}
