import NextLink from "next/link";
import type { ComponentProps } from "react";

/** Never prefetches: a table has hundreds of links, and each would cost a query. */
export function Link(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}
