import { useState } from "react";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { notifyError } from "@/ui/notify";
import type { FullLink } from "../operations";
import { PageFetch } from "./operations";
import type { Form } from "./values";

/** What the destination says of itself. The server fetches it only when the person asks. */
export function usePage(form: Form) {
  const [{ fetching }, send] = useMutation(PageFetch);
  const [known, setKnown] = useState<{ url: string; card: FullLink["card"] }>();
  const url = form.values.destination.trim();

  async function fetch() {
    try {
      const { page } = await payloadOf(send({ url }));
      setKnown({ url, card: page });
      return page;
    } catch (error) {
      notifyError(error);
    }
  }

  return {
    card: known?.url === url ? known.card : null,
    fetch,
    button: { loading: fetching, disabled: !url },
  };
}

export type DestinationPage = ReturnType<typeof usePage>;
