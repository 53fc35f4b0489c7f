import type { GameDefinition } from "../../../runtime/definition.ts";
import { mostSeats, usualLevel } from "../../../runtime/definition.ts";
import type { Occupant, Who } from "../../../runtime/log.ts";
import { isSame, twinName } from "../../../runtime/log.ts";
import type { Visitor } from "./live-room.ts";

/** A person who has a place in a room, from one terminal or several. */
export interface Member {
  readonly who: Who & { readonly player: number };
  name: string;
  readonly rated: boolean;
  /** How many visits it has. */
  visits: number;
}

/** Who has a place in a room, and so who plays its next match. People fill the places from the first, and bots from the last. */
export class Lineup {
  readonly places: (Member | undefined)[];

  constructor(readonly game: GameDefinition) {
    this.places = new Array<Member | undefined>(mostSeats(game)).fill(undefined);
  }

  get members(): Member[] {
    return this.places.filter((member) => member !== undefined);
  }

  has(playerId: number): boolean {
    return this.members.some(({ who }) => who.player === playerId);
  }

  /** The members that a visitor plays as. A second terminal shares those of the first. Without room for all, there are none. */
  admit({ name, playerId: player, players, rated, meetsSelf }: Visitor): Member[] {
    const find = (who: Who): Member | undefined => this.members.find((member) => isSame(member.who, who));
    const wanted: Member[] = [];
    for (let count = 1; wanted.length < players; count++) {
      const who = count === 1 ? { player } : { player, twin: count };
      if (!(meetsSelf && find(who))) wanted.push(find(who) ?? { who, name: twinName(name, who), rated, visits: 0 });
    }
    const newcomers = wanted.filter((member) => !this.places.includes(member));
    if (this.members.length + newcomers.length > this.places.length) return [];
    for (const member of newcomers) this.places[this.places.indexOf(undefined)] = member;
    return wanted;
  }

  /** Who is in each seat of a match with at most so many bots. Where people drop in, a place is a seat, and may be vacant. */
  occupants(bots: number): Occupant[] {
    const { game, places } = this;
    const all = places.map((member, place): Occupant => {
      if (member) return { name: member.name, who: member.who };
      if (place < places.length - bots) return { name: "" };
      const own = game.botNames?.[place];
      return own ? { name: own } : { name: `Bot ${places.length - place}`, level: usualLevel(game) };
    });
    if (game.join) return all;
    return [...all.filter(({ who }) => who), ...all.filter(({ name, who }) => name !== "" && !who).reverse()];
  }
}
