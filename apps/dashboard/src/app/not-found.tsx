import { Link } from "@/components/link";
import { Empty } from "@/components/parts";

export default function NotFound() {
  return (
    <Empty>
      <h2>Nothing is stored at this address</h2>
      <p>
        Its log may still be waiting to be read, or may have been deleted. See the <Link href="/logs">logs</Link> or the{" "}
        <Link href="/">applications</Link>.
      </p>
    </Empty>
  );
}
