import { ThemeProvider } from "next-themes";
import type { ReactNode } from "react";
import { Link } from "@/components/link";
import { Navigation } from "@/components/navigation";
import { ThemeToggle } from "@/components/theme-toggle";
import "./theme.css";
import "./parts.css";

export const dynamic = "force-dynamic";
export const metadata = { title: { default: "Spillway history", template: "%s · Spillway" } };

const DESTINATIONS = [
  { href: "/", label: "Applications" },
  { href: "/queries", label: "Queries" },
  { href: "/compare", label: "Compare" },
  { href: "/logs", label: "Logs" },
];

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" suppressHydrationWarning>
      <body>
        <ThemeProvider>
          <a className="skip button" href="#content">
            Skip to content
          </a>
          <header className="masthead">
            <Link className="brand" href="/">
              Spillway
            </Link>
            <Navigation label="Main" className="main-links" destinations={DESTINATIONS} />
            <ThemeToggle />
          </header>
          <main id="content">{children}</main>
        </ThemeProvider>
      </body>
    </html>
  );
}
