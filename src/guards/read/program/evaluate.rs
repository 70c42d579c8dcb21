//! Works out the strings that a program passes to a spawn, as far as its text says.

use std::collections::HashSet;

use tree_sitter::Node;

use super::Grammar;
use super::outline::{Outline, ScopeId, Site};
use crate::tasks::step::COMPUTED;
use crate::tasks::syntax_tree::children;

/// Nodes looked at for one command. It bounds the recursion too.
const NODES: usize = 200;

pub enum Value {
    Text(String),
    List(Vec<String>),
}

impl Value {
    fn computed() -> Self {
        Self::Text(COMPUTED.to_owned())
    }

    pub fn words(self) -> Vec<String> {
        match self {
            Self::Text(word) => vec![word],
            Self::List(words) => words,
        }
    }

    fn text(self) -> String {
        self.words().join(" ")
    }
}

/// Where an expression stands, and the known calls of the functions around it.
#[derive(Clone, Copy)]
struct Context<'s, 'a> {
    scope: ScopeId,
    callers: &'s [Site<'a>],
}

pub struct Evaluator<'a> {
    pub outline: &'a Outline<'a>,
    grammar: &'a Grammar,
    read: HashSet<usize>,
    budget: usize,
    /// A function whose parameter was needed, and whose caller was not known.
    wrapper: Option<ScopeId>,
}

impl<'a> Evaluator<'a> {
    pub fn new(outline: &'a Outline<'a>, grammar: &'a Grammar) -> Self {
        Self { outline, grammar, read: HashSet::new(), budget: 0, wrapper: None }
    }

    /// Whether a string became part of a command.
    pub fn has_read(&self, string: Node<'_>) -> bool {
        self.read.contains(&string.id())
    }

    pub fn literal(&mut self, string: &Site<'a>) -> String {
        self.budget = NODES;
        self.value(string.node, Context { scope: string.scope, callers: &[] }).text()
    }

    /// A spawn's arguments, its `cwd`, and the wrapper whose callers would tell more.
    pub fn arguments(&mut self, sites: &[Site<'a>]) -> (Vec<Value>, String, Option<ScopeId>) {
        (self.budget, self.wrapper) = (NODES, None);
        let (mut values, mut folder) = (Vec::new(), None);
        let Some((spawn, callers)) = sites.split_first() else { return (values, String::new(), None) };
        let at = Context { scope: spawn.scope, callers };
        for argument in arguments_of(spawn.node) {
            match argument.kind() {
                "object" => folder = children(argument).into_iter().find_map(|pair| self.setting(pair, "cwd")),
                "keyword_argument" => folder = self.setting(argument, "cwd").or(folder),
                "arrow_function" | "function_expression" | "dictionary_splat" => {}
                _ => values.push(self.value(argument, at)),
            }
        }
        let wrapper = self.wrapper;
        (values, folder.map(|folder| self.value(folder, at).text()).unwrap_or_default(), wrapper)
    }

    /// The value of `key: value` or `key=value`.
    fn setting(&self, pair: Node<'a>, key: &str) -> Option<Node<'a>> {
        pair.named_child(0)
            .filter(|name| self.outline.text(*name) == key)
            .and_then(|_| pair.child_by_field_name("value"))
    }

    fn value(&mut self, node: Node<'a>, at: Context<'_, 'a>) -> Value {
        let Some(budget) = self.budget.checked_sub(1) else { return Value::computed() };
        self.budget = budget;
        let (text, parts) = (self.outline.text(node), children(node));
        match (node.kind(), parts.as_slice()) {
            ("string_fragment" | "string_content", _) => Value::Text(text.to_owned()),
            ("escape_sequence", _) => {
                Value::Text(if text == r"\n" { "\n" } else { text.get(1..).unwrap_or("") }.to_owned())
            }
            ("string_start" | "string_end", _) => Value::Text(String::new()),
            ("string" | "template_string" | "concatenated_string", _) => {
                self.read.insert(node.id());
                Value::Text(parts.into_iter().map(|part| self.value(part, at).text()).collect())
            }
            ("array" | "list" | "tuple", _) => {
                Value::List(parts.into_iter().flat_map(|part| self.value(part, at).words()).collect())
            }
            (
                "template_substitution"
                | "interpolation"
                | "parenthesized_expression"
                | "spread_element"
                | "list_splat",
                [inner, ..],
            ) => self.value(*inner, at),
            ("binary_expression" | "binary_operator", [left, right]) => {
                match (self.outline.field_text(node, "operator"), self.value(*left, at), self.value(*right, at)) {
                    ("+", Value::Text(left), Value::Text(right)) => Value::Text(left + &right),
                    ("+", left, right) => Value::List([left.words(), right.words()].concat()),
                    ("/", left, right) => Value::Text(format!("{}/{}", left.text(), right.text())),
                    _ => self.unreadable(node),
                }
            }
            ("call_expression" | "call", _) => {
                let callee = self.outline.callee(node);
                let is_path = callee.ends_with("path.join")
                    || matches!(callee, "join" | "resolve" | "path.resolve" | "Path" | "str");
                if !is_path && callee != "shlex.split" {
                    return Value::computed();
                }
                let parts: Vec<String> =
                    arguments_of(node).into_iter().map(|part| self.value(part, at).text()).collect();
                Value::Text(parts.join("/"))
            }
            ("identifier", _) => self.variable(text, at),
            _ if text == self.grammar.interpreter.0 => Value::Text(self.grammar.interpreter.1.to_owned()),
            _ => Value::computed(),
        }
    }

    /// Gives up on an expression, so that its strings count as mere mentions again.
    fn unreadable(&mut self, node: Node<'a>) -> Value {
        children(node).iter().for_each(|part| _ = self.read.remove(&part.id()));
        Value::computed()
    }

    fn variable(&mut self, name: &str, at: Context<'_, 'a>) -> Value {
        let outline = self.outline;
        for scope in outline.around(at.scope) {
            let mut parameters = outline.scopes[scope].parameters.iter().enumerate();
            if let Some((index, written)) =
                parameters.find(|(_, written)| written.trim_start_matches(['.', '*']) == name)
            {
                return self.parameter(scope, index, written, at);
            }
            if let Some(value) = outline.variables.get(&(scope, name)) {
                return value.map_or_else(Value::computed, |value| self.value(value, Context { scope, ..at }));
            }
        }
        Value::computed()
    }

    fn parameter(&mut self, function: ScopeId, index: usize, written: &str, at: Context<'_, 'a>) -> Value {
        let Some((caller, callers)) = at.callers.split_first() else {
            self.wrapper = self.wrapper.or(Some(function));
            return Value::computed();
        };
        if !self.outline.is_call_of(caller.node, function) {
            return Value::computed();
        }
        let there = Context { scope: caller.scope, callers };
        let (named, given): (Vec<_>, Vec<_>) =
            arguments_of(caller.node).into_iter().partition(|given| given.kind() == "keyword_argument");
        if written.starts_with(['.', '*']) {
            return Value::List(
                given.into_iter().skip(index).flat_map(|rest| self.value(rest, there).words()).collect(),
            );
        }
        let argument =
            given.get(index).copied().or_else(|| named.into_iter().find_map(|pair| self.setting(pair, written)));
        argument.map_or_else(Value::computed, |argument| self.value(argument, there))
    }
}

/// A tagged template is its own one argument.
fn arguments_of(call: Node<'_>) -> Vec<Node<'_>> {
    let arguments = call.child_by_field_name("arguments");
    arguments.map_or_else(Vec::new, |list| if list.kind() == "template_string" { vec![list] } else { children(list) })
}
