import { TagsInput, type TagsInputProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { useQuery } from "urql";
import { TagChoices } from "./operations";

/** Suggests the workspace's tags, and takes new ones. */
export function TagsField(props: TagsInputProps) {
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim(), 150);
  const [{ data }] = useQuery({ query: TagChoices, variables: { search } });
  return <TagsInput data={data?.tags.map((tag) => tag.name)} onSearchChange={setTyped} {...props} />;
}
