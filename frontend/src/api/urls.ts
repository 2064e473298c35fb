/** The server's `<base href>` carries the base URL's path, so every address is worked out from it. */
export const adminUrl = new URL(document.baseURI);
export const apiUrl = new URL("../graphql", adminUrl).href;
export const shortenUrl = new URL("../shorten", adminUrl).href;
