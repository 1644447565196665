//! Interoperability with the real lzop.

use crate::shell::Shell;

/// Runs a script with `$A` and `$B` as lzop and hlzo, and again with the two swapped.
fn run_in_both_directions(script: &str) {
    for (a, b) in [("lzop", "hlzo"), ("hlzo", "lzop")] {
        let Some(shell) = Shell::with_tool("lzop") else {
            return;
        };
        shell.run_ok(&format!("A={a} B={b}; cp text a\n{script}"));
    }
}

#[test]
fn each_reads_the_other_at_every_level() {
    run_in_both_directions(
        "head -c 270000 $GOLDEN/plain/logs.txt > a
         for level in 1 2 3 4 5 6 7 8 9; do $A -$level -o $level.lzo a; $B -dc $level.lzo | cmp - a; done
         test $(stat -c %s 9.lzo) -lt $(($(stat -c %s 6.lzo) * 9 / 10))
         $B -l 7.lzo | grep LZO1X-999
         $A -9 -3 -c a > last.lzo; $B -l last.lzo | grep 'LZO1X-1 '",
    );
}

#[test]
fn each_reads_the_other_for_every_kind_of_data() {
    run_in_both_directions(
        "head -c 262144 text > one-block; head -c 262145 text > one-more
         for file in $GOLDEN/plain/* one-*; do $A -c $file | $B -d | cmp - $file; $A < $file | $B -t -; done",
    );
}

#[test]
fn input_is_kept_unless_deletion_is_asked_for() {
    run_in_both_directions(
        "$A a; test -e a; $A -fk a; test -e a; $A -fkU a; test -e a; $A -fUk a; test -e a
         $A -fU a; test ! -e a; $B -tU a.lzo; $B -d a.lzo; test -e a.lzo; $B -dfU a.lzo; test ! -e a.lzo; cmp a text",
    );
}

#[test]
fn outputs_get_the_same_names() {
    run_in_both_directions(
        "$A -S .compressed a; rm a; $B -d -S .compressed a.compressed; cmp a text
         $A -S bare a; $A -o named a; $B -d -o b a.bare; $B -doc named; cmp b text; cmp c text
         $A -o UPPER.LZO a; $B -d UPPER.LZO; cmp UPPER text
         $A -o short.tzo a; $B -d short.tzo; cmp short.tar text
         ln -s a link; $A -U link; test ! -L link; $B -d link.lzo; cmp link a",
    );
}

#[test]
fn header_stores_mode_and_time() {
    run_in_both_directions(
        "chmod 4751 a; touch -d @981173106 a; $A -U a
         test \"$(stat -c '%a %Y' a.lzo)\" = '751 981173106'
         chmod 600 a.lzo; touch a.lzo; $B -d a.lzo
         test \"$(stat -c '%a %Y' a)\" = '751 981173106'
         umask 027; cat text | $A -o piped.lzo; $B -d piped.lzo
         test \"$(stat -c %a piped.lzo piped | xargs)\" = '640 640'; test piped -nt a",
    );
}

#[test]
fn quiet_and_verbose_do_not_change_the_data() {
    run_in_both_directions(
        "$A -qc a 2> stderr | $B -qd 2>> stderr | cmp - a; $A -q a 2>> stderr; $B -qt a.lzo 2>> stderr; test ! -s stderr
         $A -vc a 2> stderr | $B -dv | cmp - a; test -s stderr
         $B -t a.lzo 2>&1 | grep 'testing a.lzo OK'; $B -l a.lzo | awk '$3 == 2688895' | grep LZO1X-1",
    );
}

#[test]
fn tar_works_with_either() {
    run_in_both_directions(
        "mkdir in out; mv a in; tar -I $A -cf in.tar.lzo in; tar -I $B -xf in.tar.lzo -C out; cmp out/in/a text",
    );
}

#[test]
fn several_inputs_can_share_an_output() {
    let Some(shell) = Shell::with_tool("lzop") else {
        return;
    };
    shell.run_ok(": > empty; echo end > end; cat text end > all; lzop -c text empty end | hlzo -d | cmp - all");
    // lzop would warn, and exit 2, if there were several members.
    shell.run_ok("hlzo -o all.lzo text empty end; lzop -dc all.lzo | cmp - all");
    shell.run_ok("lzop text end; hlzo -d -o again text.lzo end.lzo; cmp again all");
}

#[test]
fn the_exit_status_is_the_same() {
    let Some(shell) = Shell::with_tool("lzop") else {
        return;
    };
    shell.run_ok(
        "lzop text; mkdir directory; cp text.lzo unknown; head -c 9999 text.lzo > truncated.lzo",
    );
    let errors = [
        "text",
        "missing",
        "-d unknown",
        "-t truncated.lzo",
        "-t text",
        "-cU text",
        "-c -o x text",
        "-f -o text text",
        "--unknown-option",
    ];
    let warnings = ["text.lzo", "directory"];
    for (status, cases) in [(1, &errors[..]), (2, &warnings)] {
        for arguments in cases {
            shell.assert_exit(status, &format!("lzop {arguments}"), "");
            shell.assert_exit(status, &format!("hlzo {arguments}"), "");
        }
    }
}
