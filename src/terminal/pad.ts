/** Which buttons a touch screen should offer. */
export interface Pad {
  readonly kind: "arrows" | "digits" | "text" | "columns";
  /** The number of columns, where the kind is `columns`. */
  readonly count?: number;
  /** Further buttons: each a label, and the key that it types. */
  readonly extras?: readonly (readonly [label: string, key: string])[];
}
