//! A folder of saves as format version 4 (commit 4375fa0) made it. It must go on reading alike.
//! `src/browser/tests` has that version's links, pages and stored work.

use crate::*;

#[test]
fn its_saves_have_changed_new_erased_and_set_apart_files() {
    let source = r"{$I-} procedure Show(Name: string); var F: Text; S: string;
        begin Assign(F, Name); Reset(F); ReadLn(F, S); if IOResult <> 0 then S := '-'; Write(S) end;
        begin Show('best.txt'); Show('LEVELS\ONE.DAT'); Show('A:BEST.TXT'); Show('..\UP.TXT'); Show('GONE.TXT') end.";
    let folder = Folder::new()
        .with("game/A.PAS", source)
        .with("game/BEST.TXT", "1")
        .with("game/GONE.TXT", "old")
        .with("saves/BEST.TXT", "2")
        .with("saves/LEVELS/ONE.DAT", "3")
        .with("saves/retrobgi-kept/A/BEST.TXT", "4")
        .with("saves/(up)/UP.TXT", "5")
        .with("saves/retrobgi-kept/erased/GONE.TXT.erased", "");
    let ran = folder.run("run game/A.PAS --saves saves", "");
    assert_eq!((ran.code, ran.out.as_str()), (0, "2345-\n"), "{ran:?}");
}
