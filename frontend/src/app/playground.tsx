import { createRoot } from "react-dom/client";
import { refreshSession } from "@/api/session";
import { Playground } from "@/features/playground/Playground";

// Without a session the playground is still of use, with an API key.
refreshSession().finally(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(<Playground />),
);
