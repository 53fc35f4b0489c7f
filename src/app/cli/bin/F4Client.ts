#!/usr/bin/env node
import { start } from "../start.ts";

start("F4Client");
