import { useLocalStorage } from "@mantine/hooks";
import { useQuery } from "urql";
import { useViewer } from "@/api/session";
import { DomainChoices } from "../operations";

/** The domain that this browser last chose for a new link, while the workspace still has it. */
export function usePreferredDomain() {
  const [{ data, error }] = useQuery({ query: DomainChoices });
  const key = `waypost-domain-${useViewer().workspace.id}`;
  const [preferred, prefer] = useLocalStorage({ key, defaultValue: "", getInitialValueInEffect: false });
  const domains = data?.domains ?? [];
  const domain = data
    ? (domains.find(({ host }) => host === preferred) ?? domains[0])?.host
    : preferred || undefined;
  return { domains, domain, prefer, isKnown: Boolean(data || error) };
}
