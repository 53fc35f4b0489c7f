/** An element that the page is known to have. */
export function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}
