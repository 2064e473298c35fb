import { ActionIcon, Button, Input, Text, TextInput } from "@mantine/core";
import { Plus, Split, Trash2 } from "lucide-react";
import { Disclosure } from "@/ui/Disclosure";
import { UrlInput } from "@/ui/UrlInput";
import { shareOf } from "../ruleWords";
import classes from "./Editor.module.css";
import { type Form, hasError } from "./values";

const NAMES = [..."ABCDEFGHIJ"];

export function SplitOption({ form }: { form: Form }) {
  const { variants, destination } = form.values;

  function add() {
    const kept = variants.length > 0 ? variants : [{ name: "A", destination, weight: "50" }];
    const name = NAMES.find((name) => !kept.some((variant) => variant.name === name)) ?? "";
    form.setFieldValue("variants", [...kept, { name, destination: "", weight: kept[0]?.weight ?? "50" }]);
  }

  // One variant alone is no split.
  const remove = (index: number) =>
    variants.length > 2 ? form.removeListItem("variants", index) : form.setFieldValue("variants", []);

  return (
    <Disclosure
      icon={Split}
      title="A/B split"
      summary={variants.map(({ name, weight }) => `${name} ${shareOf(weight, variants)}`).join(" · ")}
      hint="Share visitors between destinations"
      hasError={hasError(form, "variants")}
    >
      <Text size="sm" c="dimmed">
        Variants share the visitors that no rule takes. Someone who comes back gets the same one.
      </Text>
      {variants.map(({ weight }, index) => (
        <fieldset
          // biome-ignore lint/suspicious/noArrayIndexKey: the form holds all of their state
          key={index}
          aria-label={`Variant ${index + 1}`}
          className={`${classes.item} ${classes.variant}`}
        >
          <TextInput label="Name" {...form.getInputProps(`variants.${index}.name`)} />
          <UrlInput label="Goes to" {...form.getInputProps(`variants.${index}.destination`)} />
          <TextInput
            label="Weight"
            type="number"
            min={0}
            max={1000}
            rightSectionWidth={46}
            rightSection={
              <Text size="xs" c="dimmed">
                {shareOf(weight, variants)}
              </Text>
            }
            {...form.getInputProps(`variants.${index}.weight`)}
          />
          <ActionIcon
            className={classes.beside}
            aria-label={variants.length > 2 ? "Remove this variant" : "End the split"}
            onClick={() => remove(index)}
          >
            <Trash2 size={16} />
          </ActionIcon>
        </fieldset>
      ))}
      {form.errors.variants && <Input.Error role="alert">{form.errors.variants}</Input.Error>}
      <Button
        variant="default"
        size="xs"
        w="fit-content"
        leftSection={<Plus size={14} />}
        disabled={variants.length >= NAMES.length}
        onClick={add}
      >
        {variants.length > 0 ? "Add a variant" : "Start a split"}
      </Button>
    </Disclosure>
  );
}
