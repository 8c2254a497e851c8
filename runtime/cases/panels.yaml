# The models of shapes and panels.
- about: an attribute is set, and the result is 0
  page: ControlS_Z/setValue.html
  facts: {}
  code: 'int status = setValue("lamp", "text", "on"); string text; getValue("lamp", "text", text); return makeDynString(status, text);'
  gives: 'makeDynString("0", "on")'
- about: a failure gives -1
  page: ControlS_Z/setValue.html
  facts: {'sp_ui["exists lamp"]': 'false'}
  code: 'return setValue("lamp", "text", "on");'
  gives: '-1'
- about: attributes of several shapes are set
  page: ControlS_Z/setMultiValue.html
  facts: {}
  code: 'int status = setMultiValue("lamp", "text", "on", "horn", "text", "off"); string text; getValue("horn", "text", text); return makeDynString(status, text);'
  gives: 'makeDynString("0", "off")'
- about: a failure gives -1
  page: ControlS_Z/setMultiValue.html
  facts: {'sp_ui["exists lamp"]': 'false'}
  code: 'return setMultiValue("lamp", "text", "on");'
  gives: '-1'
- about: an attribute goes to the variable
  page: ControlE_R/getValue.html
  facts: {'sp_ui["lamp.text"]': '"on"'}
  code: 'string text; getValue("lamp", "text", text); return text;'
  gives: '"on"'
- about: a failure gives -1
  page: ControlE_R/getValue.html
  facts: {'sp_ui["exists lamp"]': 'false'}
  code: 'string text; return getValue("lamp", "text", text);'
  gives: '-1'
- about: attributes of several shapes go to the variables
  page: ControlE_R/getMultiValue.html
  facts: {'sp_ui["lamp.text"]': '"on"', 'sp_ui["horn.text"]': '"off"'}
  code: 'string a, b; getMultiValue("lamp", "text", a, "horn", "text", b); return a + b;'
  gives: '"onoff"'
- about: a shape has its attributes after a dot
  page: ControlE_R/getShape.html
  of: ['getShape', 'outside shape']
  facts: {}
  code: 'shape lamp = getShape("lamp"); lamp.text = "on"; return lamp.text;'
  gives: '"on"'
- about: a shape of the panel
  page: ControlS_Z/shapeExists.html
  facts: {}
  code: 'return shapeExists("lamp");'
  gives: 'true'
- about: a shape that the panel lacks
  page: ControlS_Z/shapeExists.html
  facts: {'sp_ui["exists lamp"]': 'false'}
  code: 'return shapeExists("lamp");'
  gives: 'false'
- about: a parameter that was passed
  page: ControlE_R/isDollarDefined.html
  facts: {}
  code: 'return isDollarDefined("$pump");'
  gives: 'true'
- about: a parameter that was not passed
  page: ControlE_R/isDollarDefined.html
  facts: {'sp_ui["defined $pump"]': 'false'}
  code: 'return isDollarDefined("$pump");'
  gives: 'false'
- about: the value of a parameter
  page: ControlE_R/getDollarValue.html
  facts: {'sp_ui["$pump"]': '"P1"'}
  code: 'return getDollarValue("$pump");'
  gives: '"P1"'
- about: an error gives the empty text
  page: ControlE_R/getDollarValue.html
  facts: {'sp_ui["defined $pump"]': 'false'}
  code: 'return getDollarValue("$pump");'
  gives: '""'
- about: the name of the own panel
  page: ControlE_R/myPanelName.html
  facts: {'sp_ui["panel"]': '"Overview"'}
  code: 'return myPanelName();'
  gives: '"Overview"'
- about: the name of the own module
  page: ControlE_R/myModuleName.html
  facts: {'sp_ui["module"]': '"Vision_1"'}
  code: 'return myModuleName();'
  gives: '"Vision_1"'
- about: a panel that is not open
  page: ControlE_R/isPanelOpen.html
  facts: {}
  code: 'return isPanelOpen("Details");'
  gives: 'false'
- about: a panel that is open
  page: ControlE_R/isPanelOpen.html
  facts: {'sp_ui["open panel Details"]': 'true'}
  code: 'return isPanelOpen("Details");'
  gives: 'true'
- about: a module that is not open
  page: ControlE_R/isModuleOpen.html
  facts: {}
  code: 'return isModuleOpen("Trend");'
  gives: 'false'
- about: a module that is open
  page: ControlE_R/isModuleOpen.html
  facts: {'sp_ui["open module Trend"]': 'true'}
  code: 'return isModuleOpen("Trend");'
  gives: 'true'
- about: the named panel is closed
  page: ControlE_R/PanelOffPanel.html
  facts: {'sp_ui["open panel Details"]': 'true'}
  code: 'PanelOffPanel("Details"); return isPanelOpen("Details");'
  gives: 'false'
- about: the module is opened
  page: ControlE_R/ModuleOn.html
  facts: {}
  code: 'ModuleOn("Trend", 0, 0, 100, 100, 1, 1, "Scale"); return isModuleOpen("Trend");'
  gives: 'true'
- about: the module is opened
  page: ControlE_R/ModuleOnWithPanel.html
  facts: {}
  code: 'ModuleOnWithPanel("Trend", 0, 0, 100, 100, 1, 1, "Scale", "a.pnl", "Details", makeDynString()); return isModuleOpen("Trend");'
  gives: 'true'
- about: the panel is opened in the module
  page: ControlE_R/RootPanelOnModule.html
  facts: {}
  code: 'RootPanelOnModule("a.pnl", "Details", "Trend", makeDynString()); return isPanelOpen("Details", "Trend");'
  gives: 'true'
- about: the child panel is opened
  page: ControlA_D/ChildPanelOn.html
  facts: {}
  code: 'ChildPanelOn("a.pnl", "Details", makeDynString(), 0, 0); return isPanelOpen("Details");'
  gives: 'true'
- about: the child panel is opened
  page: ControlA_D/ChildPanelOnModal.html
  facts: {}
  code: 'ChildPanelOnModal("a.pnl", "Details", makeDynString(), 0, 0); return isPanelOpen("Details");'
  gives: 'true'
- about: the child panel is opened
  page: ControlA_D/ChildPanelOnCentral.html
  facts: {}
  code: 'ChildPanelOnCentral("a.pnl", "Details", makeDynString()); return isPanelOpen("Details");'
  gives: 'true'
- about: the child panel is opened
  page: ControlA_D/ChildPanelOnCentralModal.html
  facts: {}
  code: 'ChildPanelOnCentralModal("a.pnl", "Details", makeDynString()); return isPanelOpen("Details");'
  gives: 'true'
- about: the panel's results go to the last two arguments
  page: ControlA_D/ChildPanelOnReturn.html
  facts: {'sp_ui["dialog a.pnl numbers"]': 'makeDynFloat(2)', 'sp_ui["dialog a.pnl texts"]': 'makeDynString("yes")'}
  code: 'dyn_float numbers; dyn_string texts; ChildPanelOnReturn("a.pnl", "Ask", makeDynString(), 0, 0, numbers, texts); return makeDynString((int)numbers[1], texts[1]);'
  gives: 'makeDynString("2", "yes")'
- about: the panel's results go to the last two arguments
  page: ControlA_D/ChildPanelOnModalReturn.html
  facts: {'sp_ui["dialog a.pnl numbers"]': 'makeDynFloat(2)', 'sp_ui["dialog a.pnl texts"]': 'makeDynString("yes")'}
  code: 'dyn_float numbers; dyn_string texts; ChildPanelOnModalReturn("a.pnl", "Ask", makeDynString(), 0, 0, numbers, texts); return makeDynString((int)numbers[1], texts[1]);'
  gives: 'makeDynString("2", "yes")'
- about: the panel's results go to the last two arguments
  page: ControlA_D/ChildPanelOnCentralReturn.html
  facts: {'sp_ui["dialog a.pnl numbers"]': 'makeDynFloat(2)', 'sp_ui["dialog a.pnl texts"]': 'makeDynString("yes")'}
  code: 'dyn_float numbers; dyn_string texts; ChildPanelOnCentralReturn("a.pnl", "Ask", makeDynString(), numbers, texts); return makeDynString((int)numbers[1], texts[1]);'
  gives: 'makeDynString("2", "yes")'
- about: the panel's results go to the last two arguments
  page: ControlA_D/ChildPanelOnCentralModalReturn.html
  facts: {'sp_ui["dialog a.pnl numbers"]': 'makeDynFloat(2)', 'sp_ui["dialog a.pnl texts"]': 'makeDynString("yes")'}
  code: 'dyn_float numbers; dyn_string texts; ChildPanelOnCentralModalReturn("a.pnl", "Ask", makeDynString(), numbers, texts); return makeDynString((int)numbers[1], texts[1]);'
  gives: 'makeDynString("2", "yes")'
