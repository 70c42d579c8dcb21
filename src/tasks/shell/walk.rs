//! Walks a script's syntax tree as the shell would run it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::Options;
use crate::model::limits;
use crate::model::place::Place;
use crate::tasks::step::{Action, COMPUTED, Failure, Step, descend};
use crate::tasks::syntax_tree::{self, children, descendants, fields};

/// Nodes visited in one script. Functions that call each other could otherwise multiply without end.
const VISITS: usize = 100_000;

pub fn read(source: &str, options: Options, locate: &dyn Fn(Range<usize>) -> Place) -> Vec<Step> {
    let Some(tree) = syntax_tree::parse(&tree_sitter_bash::LANGUAGE.into(), source) else {
        return vec![Step::new(Action::Unparsed, locate(0..0))];
    };
    let root = tree.root_node();
    let mut shell = Shell {
        source,
        locate,
        options,
        reads_status: source.contains("$?") || source.contains("PIPESTATUS"),
        variables: HashMap::new(),
        functions: BTreeMap::new(),
        called: HashSet::new(),
        calls: Vec::new(),
        folder: String::new(),
        visits: 0,
        gave_up: false,
        dispatches: false,
        steps: Vec::new(),
    };
    let top = Position { cap: Failure::Blocks, last: true, dormant: false, depth: 0 };
    shell.visit(root, top);
    for (name, body) in shell.functions.clone() {
        if !shell.called.contains(name) {
            shell.visit(body, Position { dormant: true, ..top });
        }
    }
    if shell.dispatches {
        let dormant = shell.steps.iter().filter(|step| step.dormant).filter_map(|step| match &step.action {
            Action::Command(words) => Some(Step::new(Action::Mention(words.join(" ")), step.place.clone())),
            _ => None,
        });
        shell.steps.extend(dormant.collect::<Vec<_>>());
    }
    if let Some(error) = root.has_error().then(|| descendants(root).find(Node::is_error).unwrap_or(root)) {
        shell.steps.push(Step::new(Action::Unparsed, locate(error.byte_range())));
    } else if shell.gave_up {
        shell.steps.push(Step::new(Action::Unparsed, locate(0..0)));
    }
    shell.steps
}

#[derive(Clone, Copy)]
struct Position {
    /// The best that the enclosing constructs let a failure do.
    cap: Failure,
    /// Its status is the script's, or is tested and acted on.
    last: bool,
    dormant: bool,
    depth: usize,
}

impl Position {
    fn decided(self, failure: Failure) -> Self {
        Self { cap: self.cap.max(failure), last: true, ..self }
    }
}

struct FunctionCall {
    words: Vec<String>,
    site: Range<usize>,
}

struct Shell<'a> {
    source: &'a str,
    locate: &'a dyn Fn(Range<usize>) -> Place,
    options: Options,
    reads_status: bool,
    variables: HashMap<&'a str, String>,
    functions: BTreeMap<&'a str, Node<'a>>,
    called: HashSet<String>,
    calls: Vec<FunctionCall>,
    folder: String,
    visits: usize,
    gave_up: bool,
    dispatches: bool,
    steps: Vec<Step>,
}

impl<'a> Shell<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        syntax_tree::text(node, self.source)
    }

    fn visit(&mut self, node: Node<'a>, at: Position) {
        self.visits += 1;
        if at.depth > limits::NESTING || self.visits > VISITS {
            self.gave_up = true;
            return;
        }
        let at = Position { depth: at.depth + 1, ..at };
        let parts = children(node);
        match (node.kind(), parts.as_slice()) {
            ("command", _) => self.command(node, at),
            ("function_definition", [name, .., body]) => drop(self.functions.insert(self.text(*name), *body)),
            ("variable_assignment", [name, value]) => {
                self.visit(*value, at);
                self.assign(self.text(*name), self.word(*value, 0));
            }
            ("list", [left, right]) => {
                let or = node.child(1).is_some_and(|operator| operator.kind() == "||");
                let tested = if or {
                    self.after_or(*right)
                } else if at.last {
                    Failure::Blocks
                } else {
                    Failure::Unclear
                };
                self.visit(*left, at.decided(tested));
                self.visit(*right, at);
            }
            ("pipeline", [feeders @ .., end]) => {
                let feeding = if self.options.pipefail { at } else { at.decided(self.unchecked()) };
                feeders.iter().for_each(|feeder| self.visit(*feeder, feeding));
                self.visit(*end, at);
            }
            ("if_statement" | "elif_clause" | "while_statement", [condition, rest @ ..]) => {
                let stops = rest.iter().any(|branch| self.exits_failing(*branch));
                self.visit(*condition, at.decided(if stops { Failure::Blocks } else { Failure::Unclear }));
                let (branches, body): (Vec<_>, Vec<_>) = rest.iter().partition(|part| part.kind().ends_with("_clause"));
                self.sequence(&body, at);
                branches.into_iter().for_each(|branch| self.visit(branch, at));
            }
            ("for_statement", [variable, .., body]) => {
                let values: Vec<String> =
                    fields(node, "value").into_iter().flat_map(|value| self.words(value)).collect();
                fields(node, "value").into_iter().for_each(|value| self.visit(value, at));
                for value in if values.is_empty() { vec![COMPUTED.to_owned()] } else { values } {
                    self.variables.insert(self.text(*variable), value);
                    self.visit(*body, at);
                }
            }
            ("subshell" | "command_substitution" | "process_substitution", _) => {
                let folder = self.folder.clone();
                self.sequence(&parts, if node.kind() == "subshell" { at } else { at.decided(Failure::Unclear) });
                self.folder = folder;
            }
            ("program" | "compound_statement" | "do_group" | "else_clause" | "case_item", _) => {
                self.sequence(&parts, at)
            }
            _ => parts.into_iter().for_each(|part| self.visit(part, at)),
        }
    }

    fn sequence(&mut self, statements: &[Node<'a>], at: Position) {
        for (index, statement) in statements.iter().enumerate() {
            let rest = self.source.get(statement.end_byte()..).unwrap_or("").trim_start_matches(' ');
            let here = Position { last: at.last && index + 1 == statements.len(), ..at };
            self.visit(*statement, if rest.starts_with('&') { here.decided(Failure::Unclear) } else { here });
        }
    }

    /// A variable with two values may hold either, as kg does not know which branch ran.
    fn assign(&mut self, name: &'a str, value: String) {
        let differs = self.calls.is_empty() && self.variables.get(name).is_some_and(|known| *known != value);
        let too_long = value.len() > limits::PATTERN_BYTES;
        self.variables.insert(name, if differs || too_long { COMPUTED.to_owned() } else { value });
    }

    fn unchecked(&self) -> Failure {
        if self.reads_status { Failure::Unclear } else { Failure::Swallowed }
    }

    /// What `|| handler` makes of a failure.
    fn after_or(&self, handler: Node<'a>) -> Failure {
        let shrugs = |node: Node<'_>| match node.kind() {
            "command_name" => matches!(self.text(node), "true" | ":" | "echo" | "printf" | "exit" | "return"),
            kind => kind != "variable_assignment",
        };
        match () {
            () if self.exits_failing(handler) => Failure::Blocks,
            () if descendants(handler).all(shrugs) => Failure::Swallowed,
            () => Failure::Unclear,
        }
    }

    fn exits_failing(&self, node: Node<'a>) -> bool {
        descendants(node).filter(|node| node.kind() == "command").any(|command| {
            let mut words = self.text(command).split_whitespace();
            match words.next() {
                Some("exit" | "return") => words.next() != Some("0"),
                name => matches!(name, Some("false" | "die")),
            }
        })
    }

    fn command(&mut self, node: Node<'a>, at: Position) {
        children(node).into_iter().for_each(|part| self.visit(part, at));
        let parts = fields(node, "name").into_iter().flat_map(children).chain(fields(node, "argument"));
        let words: Vec<String> = parts.flat_map(|part| self.words(part)).collect();
        let Some((program, arguments)) = words.split_first() else { return };
        // The script runs its own arguments, which were weighed where it is called, or dispatches to a function.
        if self.calls.is_empty()
            && matches!(self.text(node).trim_start_matches("exec ").trim_matches('"'), "$@" | "${@}")
        {
            self.dispatches = true;
            return;
        }
        let action = match (program.as_str(), arguments) {
            ("cd" | "pushd", [.., folder]) => {
                self.folder = descend(&self.folder, if folder == "-" { COMPUTED } else { folder });
                return;
            }
            ("popd", _) => return self.folder = COMPUTED.to_owned(),
            ("set", _) => return self.set(arguments),
            ("shift", _) => {
                let count = arguments.first().and_then(|count| count.parse().ok()).unwrap_or(1_usize);
                if let Some(call) = self.calls.last_mut() {
                    call.words.drain(1..call.words.len().min(count.saturating_add(1)));
                }
                return;
            }
            (name, _) if self.functions.contains_key(name) => return self.call(words, node, at),
            ("." | "source", [file, ..]) => Action::Source(file.clone()),
            ("eval", _) => Action::Shell(arguments.join(" ")),
            _ => Action::Command(words.clone()),
        };
        // `trap cleanup EXIT`, or a wrapper from another file.
        if let Some(handler) =
            arguments.first().filter(|name| program != "echo" && self.functions.contains_key(name.as_str()))
        {
            self.call(vec![handler.clone()], node, at.decided(Failure::Unclear));
        }
        // A wrapper's command is best shown where it was spelt out.
        let spelt = self.calls.iter().find(|call| call.words.iter().skip(1).any(|word| words.contains(word)));
        let place = (self.locate)(spelt.map_or(node.byte_range(), |call| call.site.clone()));
        let counts = at.last || self.options.errexit || program == "exec";
        let failure = at.cap.max(if counts { Failure::Blocks } else { self.unchecked() });
        self.steps.push(Step { dormant: at.dormant, ..Step::new(action, place).failing(failure).within(&self.folder) });
    }

    fn call(&mut self, words: Vec<String>, site: Node<'a>, at: Position) {
        let Some((name, body)) = words.first().and_then(|name| self.functions.get_key_value(name.as_str())) else {
            return;
        };
        let (name, body) = (*name, *body);
        if self.calls.iter().all(|call| call.words.first().is_none_or(|running| running != name)) {
            self.called.insert(name.to_owned());
            self.calls.push(FunctionCall { words, site: site.byte_range() });
            self.visit(body, at);
            self.calls.pop();
        }
    }

    fn set(&mut self, arguments: &[String]) {
        let mut on = true;
        for argument in arguments {
            if argument.starts_with(['-', '+']) {
                on = argument.starts_with('-');
            }
            if argument == "errexit" || (argument.starts_with(['-', '+']) && argument.contains('e')) {
                self.options.errexit = on;
            } else if argument == "pipefail" {
                self.options.pipefail = on;
            }
        }
    }

    /// An argument as the words that it expands to.
    fn words(&self, node: Node<'a>) -> Vec<String> {
        match (self.text(node).trim_matches('"'), self.calls.last()) {
            ("$@" | "$*" | "${@}", Some(call)) => call.words.iter().skip(1).cloned().collect(),
            _ if node.kind().ends_with("expansion") => {
                self.word(node, 0).split_whitespace().map(str::to_owned).collect()
            }
            _ => vec![self.word(node, 0)],
        }
    }

    fn word(&self, node: Node<'a>, depth: usize) -> String {
        let text = self.text(node);
        match node.kind() {
            _ if depth > limits::NESTING => COMPUTED.to_owned(),
            "word" | "number" | "string_content" => text.to_owned(),
            "raw_string" => text.trim_matches('\'').to_owned(),
            "string" | "concatenation" => {
                // The grammar leaves the spaces between two expansions out of both.
                let spaced = |part: Node<'a>| {
                    let follows_space = self.source.get(..part.start_byte()).is_some_and(|head| head.ends_with(' '));
                    let gap = part.kind() != "string_content"
                        && part.start_byte() > node.start_byte()
                        && (follows_space || self.text(part).starts_with(' '));
                    format!("{}{}", if gap { " " } else { "" }, self.word(part, depth + 1))
                };
                children(node).into_iter().map(spaced).collect()
            }
            "simple_expansion" | "expansion" => {
                let name = text.trim().trim_start_matches(['$', '{']).trim_end_matches('}');
                let (name, default) = name.split_once(":-").unwrap_or((name, COMPUTED));
                let argument = name.parse::<usize>().ok().and_then(|index| self.calls.last()?.words.get(index));
                let default = if default.is_empty() || default.contains(['$', '"']) { COMPUTED } else { default };
                argument.or_else(|| self.variables.get(name)).map_or(default, String::as_str).to_owned()
            }
            _ => COMPUTED.to_owned(),
        }
    }
}
