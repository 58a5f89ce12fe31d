import { currentHistory } from "@spillway/history/view";

export const dynamic = "force-dynamic";

export async function GET(request: Request, { params }: { params: Promise<{ path: string[] }> }): Promise<Response> {
  return currentHistory().rest((await params).path, new URL(request.url).searchParams);
}
