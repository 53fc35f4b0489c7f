#!/usr/bin/env node
import { classicCommand } from "../../games/snake/classic.ts";
import { launch } from "../launch.ts";

await launch((session, args) => {
  session.forceAscii = args.includes("--ascii");
  return classicCommand(
    session,
    args.filter((arg) => arg !== "--ascii"),
  );
});
