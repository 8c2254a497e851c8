<?xml version="1.0" encoding="UTF-8"?>
<panel version="14">
 <properties>
  <prop name="Size">320 120</prop>
 </properties>
 <events>
  <script name="Initialize" isEscaped="1"><![CDATA[main()
{
  int status;
  dpGet($channel + &quot;.actual.status&quot;, status);
  state.text = hv_stateName(status);
  switchOn.enabled = state.text == &quot;OFF&quot;;
}]]></script>
 </events>
 <shapes>
  <shape Name="state" shapeType="PRIMITIVE_TEXT" layerId="0"/>
  <shape Name="voltage" shapeType="TEXT_FIELD" layerId="0"/>
  <shape Name="switchOn" shapeType="PUSH_BUTTON" layerId="0">
   <events>
    <script name="Clicked" isEscaped="1"><![CDATA[main()
{
  dyn_string errors;
  hv_switchOn($channel, channel_parseVoltage(voltage.text), errors);

  if (dynlen(errors) > 0)
    state.text = errors[1];
}]]></script>
   </events>
  </shape>
 </shapes>
</panel>
