import { type ApplicationHistory, currentHistory } from "@spillway/history/view";
import { notFound } from "next/navigation";
import { cache } from "react";

export interface PageProps {
  params: Promise<{ app: string; id?: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export type Search = Partial<Record<string, string>>;

const MAX_PARAMETER_LENGTH = 1000;

/** The query string, with one non-empty value for each name. */
export async function searchOf(props: PageProps): Promise<Search> {
  const entries = Object.entries(await props.searchParams).map(([name, value]) => {
    const text = [value].flat()[0]?.slice(0, MAX_PARAMETER_LENGTH).replaceAll("\0", "");
    return [name, text || undefined];
  });
  return Object.fromEntries(entries);
}

const findApplication = cache((slug: string) => currentHistory().application(decodeURIComponent(slug)));

export async function applicationOf(props: Pick<PageProps, "params">): Promise<ApplicationHistory> {
  return (await findApplication((await props.params).app)) ?? notFound();
}
