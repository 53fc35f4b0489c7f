#!/usr/bin/env node
import { arcadeProgram, runProgram } from "../../arcade/program.ts";
import { launch } from "../launch.ts";

await launch((session, args) => runProgram(arcadeProgram(session), args));
