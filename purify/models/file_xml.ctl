// XML documents in files. The text of one that the test does not arrange is a root with one item.

#uses "CtrlXml"
#uses "semipure/world"
#uses "semipure/files"

// Closes the documents that earlier tests left open, whatever number the first one had.
void sp_closeDocuments()
{
  int newest = xmlNewDocument();
  for (int age = 0; age < 1000; age++)
    xmlCloseDocument(newest - age);
}

int sp_xmlDocumentFromFile(mapping &world, dyn_mixed &arguments)
{
  string path = sp_path(arguments[1]);
  string error = "cannot open " + path;
  int line, column;
  int document = -1;
  if (sp_isPlainFile(world, path))
  {
    error = "";
    document = xmlDocumentFromString(sp_decide(world, "text " + path, "<root><item/></root>"), error, line, column);
  }
  dyn_mixed answers = makeDynMixed(path, error, line, column);
  for (int i = 2; i <= dynlen(arguments); i++)
    arguments[i] = answers[i];
  return document;
}

int sp_xmlDocumentToFile(mapping &world, int document, string path)
{
  string text = xmlDocumentToString(document);
  sp_act("save %v as file %v", text, sp_path(path));
  return sp_makeFile(world, sp_path(path), text) ? 0 : -1;
}
