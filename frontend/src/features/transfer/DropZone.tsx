import { Button, FileButton, Progress, Stack, Text, ThemeIcon } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { FileUp } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { useMutation } from "urql";
import { describeError } from "@/api/errors";
import { payloadOf } from "@/api/mutate";
import { FormError } from "@/ui/FormError";
import { uploadParts } from "./files";
import { ImportCancel, ImportCreate } from "./operations";
import classes from "./transfer.module.css";

export function DropZone() {
  const navigate = useNavigate();
  const [, create] = useMutation(ImportCreate);
  const [, cancel] = useMutation(ImportCancel);
  const [share, setShare] = useState<number | null>(null);
  const [error, setError] = useState<string | null>(null);
  const [isOver, setOver] = useState(false);
  const forgetFile = useRef<() => void>(null);

  async function upload(file: File | null | undefined) {
    if (!file || share !== null) return;
    setError(null);
    setShare(0);
    let id: string | undefined;
    try {
      const created = (await payloadOf(create({ input: { fileName: file.name, size: file.size } }))).import;
      if (!created) return;
      id = created.id;
      await uploadParts(file, id, created.partSize, setShare);
      await navigate({ to: "/settings/transfer/$id", params: { id } });
    } catch (failure) {
      setError(describeError(failure));
      if (id) await cancel({ id });
    } finally {
      setShare(null);
      forgetFile.current?.();
    }
  }

  function onDrag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void upload(event.dataTransfer.files[0]);
  }

  return (
    <>
      <Stack
        className={classes.dropZone}
        data-over={isOver || undefined}
        align="center"
        gap={6}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <ThemeIcon variant="light" size={48} radius="xl" mb={6}>
          <FileUp size={22} />
        </ThemeIcon>
        <Text fw={600}>{share === null ? "Drop a file here" : "Uploading…"}</Text>
        <Text c="dimmed" size="sm" maw="28rem" mb={6}>
          An export from Bitly, Dub, Kutt, Rebrandly, Shlink, Short.io, Sink or YOURLS, your own spreadsheet,
          or a list of URLs.
        </Text>
        {share === null ? (
          <FileButton onChange={upload} resetRef={forgetFile}>
            {(props) => <Button {...props}>Choose a file</Button>}
          </FileButton>
        ) : (
          <Progress aria-label="Upload" value={share * 100} w="min(20rem, 100%)" my={14} />
        )}
      </Stack>
      <FormError message={error} />
    </>
  );
}
