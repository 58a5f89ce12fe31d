import { type ApplicationHistory, currentHistory, parseId } from "@spillway/history/view";
import { notFound } from "next/navigation";
import { ApplicationTable } from "@/components/application-table";
import { ComparisonView } from "@/components/comparison";
import { Filters } from "@/components/filters";
import { type PageProps, searchOf } from "@/lib/page-props";
import { comparePath } from "@/lib/paths";

export const metadata = { title: "Compare" };

async function queryIdOf(run: ApplicationHistory, text: string | undefined): Promise<number | undefined> {
  if (text === undefined) return undefined;
  return ((await run.query(parseId(text) ?? notFound())) ?? notFound()).queryId;
}

export default async function Compare(props: PageProps) {
  const history = currentHistory();
  const search = await searchOf(props);
  const [a, b] = await Promise.all(
    [search.a, search.b].map(async (slug) => (slug ? ((await history.application(slug)) ?? notFound()) : undefined)),
  );
  if (a && b) {
    const queryIds = [await queryIdOf(a, search.queryA), await queryIdOf(b, search.queryB)] as const;
    return (
      <>
        <header className="title">
          <h1>Compare</h1>
          <form className="filters" action="/compare">
            <input type="hidden" name="a" value={a.record.slug} />
            <input type="hidden" name="b" value={b.record.slug} />
            {["A", "B"].map((letter, side) => (
              <input
                key={letter}
                type="number"
                min={0}
                name={`query${letter}`}
                defaultValue={queryIds[side]}
                placeholder={`Query number in ${letter}`}
                aria-label={`Query number in run ${letter}`}
              />
            ))}
            <button type="submit" className="button">
              Compare queries
            </button>
          </form>
        </header>
        <ComparisonView runs={[a.record, b.record]} comparison={await a.compareWith(b, search, queryIds)} />
      </>
    );
  }
  return (
    <>
      <header className="title">
        <div>
          <h1>Compare</h1>
          <p className="muted">
            {a ? `Choose the run to set against ${a.record.name}.` : "Choose the first of two runs."}
          </p>
        </div>
        <Filters placeholder="Search by name, id or user" />
      </header>
      <ApplicationTable
        listing={await history.applications(search)}
        pathOf={(slug) => (a ? comparePath(a.record.slug, slug) : comparePath(slug))}
        empty="No runs to choose from."
      />
    </>
  );
}
