import { Outlet } from "@tanstack/react-router";
import { useState } from "react";
import { Provider } from "urql";
import { createApiClient } from "@/api/client";
import { useSession } from "@/api/session";

export function Root() {
  const { viewer } = useSession();
  // The key drops every cached answer and open form when the person or the workspace changes.
  return <ApiScope key={`${viewer?.id}/${viewer?.workspace.id}`} />;
}

function ApiScope() {
  const [client] = useState(createApiClient);
  return (
    <Provider value={client}>
      <Outlet />
    </Provider>
  );
}
