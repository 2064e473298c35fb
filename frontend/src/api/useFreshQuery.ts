import { type AnyVariables, type UseQueryArgs, useQuery } from "urql";
import { useOnChange } from "./changes";

/** `useQuery` that asks again after each mutation that this tab makes. */
export function useFreshQuery<Data, Variables extends AnyVariables>(args: UseQueryArgs<Variables, Data>) {
  const [{ data, error }, refetch] = useQuery(args);
  const retry = () => refetch({ requestPolicy: "network-only" });
  useOnChange(retry);
  return { data, error, retry };
}
