import { Button } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { Image, QrCode as QrIcon } from "lucide-react";
import { useEffect } from "react";
import { useMutation, useQuery } from "urql";
import { shortenForDisplay } from "@/ui/format";
import { QrCode } from "../operations";
import { ImageFetch } from "./operations";
import classes from "./Previews.module.css";
import type { DestinationPage } from "./usePage";
import type { Values } from "./values";

const hostOf = (url: string) => shortenForDisplay(url).split(/[/?#]/)[0];

export function QrPreview({ slug: typed, domain }: { slug: string; domain: string }) {
  const [slug] = useDebouncedValue(typed, 250);
  const [{ data }] = useQuery({
    query: QrCode,
    variables: { slug, domain: domain || null, input: { format: "SVG" } },
    requestPolicy: "cache-first",
    pause: !slug,
  });
  const picture = slug && data?.qrCode.dataUrl;
  return (
    <figure className={classes.preview}>
      <figcaption>QR code</figcaption>
      <div className={`${classes.frame} ${classes.blank}`}>
        {picture ? (
          <img src={picture} alt={`QR code for /${slug}`} width={132} height={132} />
        ) : (
          <>
            <QrIcon size={32} strokeWidth={1.5} />
            It appears with an alias, or once the link is made.
          </>
        )}
      </div>
    </figure>
  );
}

export function CardPreview({ values, page }: { values: Values; page: DestinationPage }) {
  const isOwn = Object.values(values.card).some(Boolean);
  const card = isOwn ? values.card : page.card;
  return (
    <figure className={classes.preview}>
      <figcaption>Social card</figcaption>
      {card ? (
        <div className={classes.frame}>
          {card.imageUrl && (
            <Picture
              key={card.imageUrl}
              url={card.imageUrl}
              isAsked={card.imageUrl === page.card?.imageUrl}
            />
          )}
          <div className={classes.words}>
            <small className="truncate">{isOwn ? values.domain : hostOf(values.destination)}</small>
            <strong>{card.title}</strong>
            <p>{card.description}</p>
          </div>
        </div>
      ) : (
        <div className={`${classes.frame} ${classes.blank}`}>
          <Image size={32} strokeWidth={1.5} />
          Chats and feeds show the destination's own card.
          <Button variant="default" size="xs" onClick={page.fetch} {...page.button}>
            Fetch a preview
          </Button>
        </div>
      )}
    </figure>
  );
}

/** The server fetches it, since this page loads nothing from another origin, and only once it is asked to. */
function Picture({ url, isAsked }: { url: string; isAsked: boolean }) {
  const [{ data, fetching }, fetch] = useMutation(ImageFetch);
  useEffect(() => {
    if (isAsked) fetch({ url });
  }, [isAsked, url, fetch]);
  if (data?.payload.dataUrl)
    return <img className={classes.photo} src={data.payload.dataUrl} alt={`From ${hostOf(url)}`} />;
  return (
    <div className={classes.picture}>
      <span>{data?.payload.userErrors[0]?.message ?? `A picture from ${hostOf(url)}`}</span>
      <Button variant="default" size="xs" loading={fetching} onClick={() => fetch({ url })}>
        Show it
      </Button>
    </div>
  );
}
