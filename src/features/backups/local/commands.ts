import type { Command } from "commander";
import { UsageFailure } from "../../../base/failure.ts";
import { countOf } from "../../../base/numbers.ts";
import { backUp } from "../../../db/backup.ts";
import { copyArcade } from "../../../db/copy.ts";
import { restoreBackup } from "../../../db/restore.ts";
import { storeAt } from "../../../db/store.ts";
import type { Session } from "../../../session/session.ts";

export function defineBackupCommands(admin: Command, session: Session): void {
  const { store } = session.services;
  admin
    .command("copy")
    .description("copy the whole arcade into an empty database, and check the copy")
    .requiredOption("--to <url>", "such as postgres://USER@HOST/NAME")
    .action(async ({ to }: { to: string }) => {
      const target = storeAt(store, to);
      if (!to || to === store.url) throw new UsageFailure("Give another database than the one that is copied.");
      try {
        const rows = await copyArcade(store, target, {
          progress: (stage, done, total) => session.console.showProgress(stage, done, total),
        });
        await (await import("../../hosting/local/host-key.ts")).carryHostKey(store, target);
        session.console.print(`Copied and checked ${countOf(rows, "row")}.`);
      } finally {
        await target.close();
      }
    });
  admin
    .command("backup")
    .description("copy the database, also while a server runs")
    .argument("<file>", "where to put the copy")
    .option("--replace", "replace the file if it exists")
    .action(async (file: string, { replace = false }: { replace?: boolean }) => {
      await backUp(store, file, replace);
      session.console.print(`Backed up to ${file}.`);
    });
  admin
    .command("restore")
    .description("check a backup and put it in place, keeping the old database; stop the server first")
    .argument("<file>", "the backup, which is only read")
    .action(async (file: string) => {
      const kept = await restoreBackup(store, file);
      session.console.print(`Restored ${file}.${kept ? ` The old database is kept as ${kept}.` : ""}`);
    });
}
