#!/usr/bin/env node
import { baseProgram, runProgram } from "../../arcade/program.ts";
import { defineMapCommands } from "../../games/coinfall/commands.ts";
import { launch } from "../launch.ts";

await launch((session, args) => {
  const program = baseProgram("game", session).description("Coinfall and its maps.");
  defineMapCommands(program, session);
  return runProgram(program, args);
});
