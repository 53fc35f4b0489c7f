/** Which buttons a touch screen should offer. */
export interface Pad {
  readonly kind: "arrows" | "digits" | "text" | "columns";
  /** For `columns`, how many. */
  readonly count?: number;
  /** Further buttons: each a label, and the key that it types. */
  readonly extras?: readonly (readonly [label: string, key: string])[];
}
