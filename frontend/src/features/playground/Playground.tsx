import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./playground.css";
import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { useSession } from "@/api/session";
import { sessionFetch } from "@/api/sessionFetch";
import { adminUrl, apiUrl } from "@/api/urls";
import { Brand } from "@/ui/Brand";

const examples = import.meta.glob<string>("./examples/*.graphql", {
  query: "?raw",
  import: "default",
  eager: true,
});
const tabs = Object.values(examples).map((query) => ({ query }));
const transport = createTransport({
  url: apiUrl,
  fetch: sessionFetch,
  enableIncrementalDelivery: false,
  method: "POST",
  supportedMethods: ["POST"],
});

export function Playground() {
  const { viewer, token } = useSession();
  const brand = (
    <a className="playground-brand" href={adminUrl.href}>
      <Brand size={24} />
    </a>
  );
  return (
    <div className="playground">
      <p className="playground-note">
        {viewer && token ? (
          <>
            Requests run as <strong>{viewer.email}</strong>, on your real links.
          </>
        ) : (
          <>
            You are not signed in. <a href={adminUrl.href}>Sign in</a>, or put an API key under Headers:{" "}
            <code>{'{"Authorization": "Bearer YOUR_KEY"}'}</code>
          </>
        )}
      </p>
      <GraphiQL
        transport={transport}
        defaultTabs={tabs}
        brand={brand}
        defaultEditorToolsVisibility={token ? false : "headers"}
      />
    </div>
  );
}
