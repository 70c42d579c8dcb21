//! Where commits meet a remote, and which one brought a file.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use super::{GitError, Repository, command};

impl Repository {
    /// For each of `tips` that the remote lacks, the newest commits that both have: none if the histories are unrelated.
    /// The remote has its tracking branches and the commits `also`. One with no such branch, such as a URL or a fork
    /// never fetched, is taken to have what the others have. However many tips there are, history is walked once.
    pub fn forks_from(
        &self,
        remote: &str,
        tips: &[&str],
        also: &[String],
    ) -> Result<HashMap<String, Vec<String>>, GitError> {
        if tips.is_empty() {
            return Ok(HashMap::new());
        }
        let named = format!("--remotes={remote}");
        let is_tracked = !remote.is_empty() && self.ask(&["rev-list", "-1", &named]).is_ok_and(|id| !id.is_empty());
        let known = if is_tracked { &named } else { "--remotes" };
        let arguments = ["rev-list", "--parents", "--topo-order", "--reverse", "--stdin", "--not", known];
        let input = tips.iter().map(|tip| format!("{tip}\n")).chain(also.iter().map(|id| format!("^{id}\n")));
        let printed = command::output_for(self.git().args(arguments), input.collect::<String>().as_bytes())?;
        let printed = String::from_utf8_lossy(&printed);
        let boundaries = boundaries(&printed);

        let mut newest: HashMap<&BTreeSet<&str>, Vec<String>> = HashMap::new();
        let mut forks = HashMap::new();
        for (tip, boundary) in tips.iter().filter_map(|tip| boundaries.get_key_value(tip)) {
            if !newest.contains_key(&**boundary) {
                newest.insert(boundary, self.newest_of(boundary)?);
            }
            forks.insert((*tip).to_owned(), newest.get(&**boundary).cloned().unwrap_or_default());
        }
        Ok(forks)
    }

    fn newest_of(&self, commits: &BTreeSet<&str>) -> Result<Vec<String>, GitError> {
        if commits.len() < 2 {
            return Ok(commits.iter().map(|id| (*id).to_owned()).collect());
        }
        let arguments: Vec<&str> = ["merge-base", "--independent"].into_iter().chain(commits.iter().copied()).collect();
        Ok(self.ask(&arguments)?.lines().map(str::to_owned).collect())
    }

    /// The commit that gave `file` the contents that it has on disk, and its first parent. `None` if none did.
    pub fn commit_that_brought(&self, file: &Path) -> Option<(String, Option<String>)> {
        let root = self.real_root()?;
        let file = root.join(file).canonicalize().ok()?;
        let path = file.strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
        let pathspec = format!(":(top,literal){path}");
        let printed = self.ask(&["rev-list", "-1", "HEAD", "--", &pathspec]).ok().filter(|id| !id.is_empty())?;
        let committed = command::output(self.git().args(["cat-file", "blob", &format!("{printed}:{path}")])).ok()?;
        let without_returns = |bytes: Vec<u8>| bytes.into_iter().filter(|byte| *byte != b'\r');
        let is_same = without_returns(committed).eq(without_returns(std::fs::read(file).ok()?));
        is_same.then(|| (printed.clone(), self.commit_id(&format!("{printed}^")).ok()))
    }
}

/// For each listed commit, the unlisted ones that its history first meets. Parents are listed before their children.
fn boundaries(listing: &str) -> HashMap<&str, Rc<BTreeSet<&str>>> {
    let mut boundaries: HashMap<&str, Rc<BTreeSet<&str>>> = HashMap::new();
    for (commit, parents) in listing.lines().map(|line| line.split_once(' ').unwrap_or((line, ""))) {
        let of_parent = |parent| boundaries.get(parent).cloned().unwrap_or_else(|| Rc::new(BTreeSet::from([parent])));
        let merge = |one: Rc<BTreeSet<_>>, other: Rc<BTreeSet<_>>| {
            if other.is_subset(&one) { one } else { Rc::new(one.union(&other).copied().collect()) }
        };
        let boundary = parents.split_whitespace().map(of_parent).reduce(merge).unwrap_or_default();
        boundaries.insert(commit, boundary);
    }
    boundaries
}
