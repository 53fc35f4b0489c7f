/** An element that the page is known to have. */
export function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Uses `execCommand`, because `navigator.clipboard` needs HTTPS, which an arcade on a local network lacks. */
export function copyText(text: string): boolean {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** For a request that the player or the browser may refuse, in which case the page goes on without it. */
export function allowRefusal(request: Promise<unknown> | undefined): void {
  void Promise.allSettled([request]);
}
