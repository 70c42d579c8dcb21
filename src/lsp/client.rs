//! What the editor can do, and what it is offered.

use std::path::PathBuf;

use lsp_types::{InitializeParams, MarkupKind, ResourceOperationKind};
use serde_json::{Value, json};

use super::actions::FIX_ALL;
use super::completion::TRIGGERS;
use super::position::Encoding;
use super::uri;

#[derive(Clone, Copy)]
pub struct Client {
    pub encoding: Encoding,
    pub watches_files: bool,
    pub takes_versioned_edits: bool,
    pub creates_and_moves_files: bool,
    pub shows_markdown: bool,
}

impl Client {
    pub fn new(params: &InitializeParams) -> Self {
        let capabilities = &params.capabilities;
        let workspace = capabilities.workspace.as_ref();
        let edit = workspace.and_then(|it| it.workspace_edit.as_ref());
        let operations = edit.and_then(|it| it.resource_operations.as_deref()).unwrap_or_default();
        let encodings = capabilities.general.as_ref().and_then(|it| it.position_encodings.as_deref());
        let formats = capabilities.text_document.as_ref().and_then(|it| it.hover.as_ref()?.content_format.as_ref());
        Self {
            encoding: Encoding::first_of(encodings.unwrap_or_default()),
            watches_files: workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration) == Some(true),
            takes_versioned_edits: edit.and_then(|it| it.document_changes) == Some(true),
            creates_and_moves_files: [ResourceOperationKind::Create, ResourceOperationKind::Rename]
                .iter()
                .all(|operation| operations.contains(operation)),
            shows_markdown: formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
        }
    }

    /// The result of `initialize`.
    pub fn offer(&self) -> Value {
        let any_file = json!({"filters": [{"scheme": "file", "pattern": {"glob": "**/*"}}]});
        json!({
            "serverInfo": {"name": "kg", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true},
                "codeActionProvider": {"codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX, FIX_ALL]},
                "completionProvider": {"triggerCharacters": TRIGGERS},
                "definitionProvider": true,
                "hoverProvider": true,
                "workspace": {
                    "workspaceFolders": {"supported": true, "changeNotifications": true},
                    "fileOperations": {
                        "willRename": any_file, "didRename": any_file, "didCreate": any_file, "didDelete": any_file,
                    },
                },
            },
        })
    }
}

/// The folders that the editor has open.
pub fn folders(params: &InitializeParams) -> Vec<PathBuf> {
    #[expect(deprecated, reason = "an editor without workspace folders sends only this")]
    let root = params.root_uri.iter().filter(|_| params.workspace_folders.as_ref().is_none_or(Vec::is_empty));
    params.workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(root).filter_map(uri::to_path).collect()
}
