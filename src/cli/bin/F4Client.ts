#!/usr/bin/env node
import { start } from "../start.ts";

await start("F4Client");
